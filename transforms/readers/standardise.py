"""Turn a chunk under the source's names into records with our fields, types and spellings."""

from collections.abc import Callable
from functools import partial

import polars as pl

from ..schema.intake import READ_RECORDS
from . import dates, identifiers
from .gathering import Chunk
from .lists import PLACEHOLDER, standard_list, without_markup
from .source import Source
from .vocabulary import LIST_FIELDS, key_of

Convert = Callable[[pl.Series], pl.Series]

OUTCOME = r"(?i)accept|reject|withdr|oral|poster|spotlight|highlight|findings|notable|top-"
CONVERTERS: dict[str, Convert] = {
    "source_id": lambda ids: ids,
    "title": lambda titles: titles,
    "abstract": lambda abstracts: abstracts,
    "comment": lambda comments: comments,
    "venue": lambda venues: _label(venues),
    "decision": lambda decisions: _decision(decisions),
    "year": dates.years,
    "doi": identifiers.dois,
    "arxiv_id": identifiers.arxiv_ids,
    "openreview_id": identifiers.openreview_ids,
    "url": identifiers.urls,
    "version": lambda versions: versions.str.extract(r"^v?([0-9]{1,4})$").cast(pl.Int32),
    **{field: partial(standard_list, field) for field in LIST_FIELDS},
}
# Where else an id may be mentioned, when its own field has none.
MENTIONS = {
    "doi": (identifiers.mentioned_dois, ("url", "source_id")),
    "arxiv_id": (identifiers.mentioned_arxiv_ids, ("url", "source_id", "doi", "venue")),
    "openreview_id": (identifiers.mentioned_openreview_ids, ("url", "source_id")),
}


def standardise(chunk: Chunk, source: Source, mapping: dict[str, str]) -> pl.DataFrame:
    """The chunk's records, less their positions. `mapping` learns which source fields served."""
    choice = _Choice(chunk, source, mapping)
    for field, convert in CONVERTERS.items():
        choice.fill(field, convert)
    _fill_dates(choice, source)
    _fill_mentioned_ids(choice, source)
    if source.options.venue:
        choice.fields["venue"] = pl.repeat(source.options.venue, choice.height, eager=True)
    if source.options.year:
        choice.fields["year"] = pl.repeat(source.options.year, choice.height, eager=True)
    fields = choice.fields | {"line": chunk.rows.lines, "raw_text": chunk.rows.raw_texts}
    fields["extra"] = _extra(choice, chunk.others)
    if chunk.errors is not None:
        fields["error"] = chunk.errors
    return pl.DataFrame(
        {
            name: fields[name].cast(dtype) if name in fields else _nulls(dtype, choice.height)
            for name, dtype in READ_RECORDS.items()
        }
    )


class _Choice:
    """Picks each record's first usable value for a field, and remembers what was left over."""

    def __init__(self, chunk: Chunk, source: Source, mapping: dict[str, str]) -> None:
        self.height = len(chunk.rows.lines)
        self.values = {column.name: _trimmed(column) for column in chunk.rows.values}
        self.candidates = source.vocabulary.candidates(self.values)
        self.fields: dict[str, pl.Series] = {}
        self.used: dict[str, pl.Series] = {}
        self.mapping = mapping

    def get(self, field: str) -> pl.Series:
        if field in self.fields:
            return self.fields[field]
        return _nulls(READ_RECORDS.get(field, pl.Int32()), self.height)

    def fill(self, field: str, convert: Convert, among: str | None = None) -> None:
        """Fill a field's gaps from its own candidates, or from those of the field `among`."""
        for name in self.candidates.get(among or field, ()):
            so_far = self.fields.get(field)
            if so_far is not None and not so_far.has_nulls():
                return
            values = self.values[name]
            if values.dtype != pl.String and field not in LIST_FIELDS:
                values = values.list.join("\n") if field == "abstract" else values.list.first()
            found = convert(values)
            if not found.count():
                continue
            self.mapping.setdefault(field, name)
            taken = found.is_not_null()
            if so_far is not None:
                taken &= so_far.is_null()
                found = found.zip_with(taken, so_far)
            self.fields[field] = found
            if among is None:
                self.used[name] = taken | self.used[name] if name in self.used else taken


def _fill_dates(choice: _Choice, source: Source) -> None:
    dated_years: dict[str, pl.Series] = {}

    def whole_dates(texts: pl.Series) -> pl.Series:
        # Web of Science keeps the year in one field, and "FEB 25" in another.
        parts = dates.date_parts(texts, source.note)
        parts = parts.with_columns(pl.col.year.fill_null(choice.get("year")))
        # Once the best field has given a year, a lesser one may not contradict it.
        best = dated_years.setdefault("best", parts["year"])
        dated_years["best"] = best.fill_null(parts["year"])
        return _without(dates.calendar_dates(parts), best != parts["year"])

    choice.fill("year", dates.years, among="published_on")
    choice.fill("published_on", whole_dates)
    choice.fill("published_on", whole_dates, among="year")
    choice.fill("month", dates.months)
    if "month" in choice.fields:
        choice.fill("day", lambda days: days.cast(pl.Int32, strict=False))
        parts = pl.DataFrame({part: choice.get(part) for part in dates.PARTS})
        published_on = choice.get("published_on")
        choice.fields["published_on"] = published_on.fill_null(dates.calendar_dates(parts))


def _fill_mentioned_ids(choice: _Choice, source: Source) -> None:
    choice.fill("url", identifiers.urls, among="source_id")
    for field, (find, places) in MENTIONS.items():
        for place in places:
            choice.fill(field, find, among=place)
    bare = partial(identifiers.bare_arxiv_ids, years=choice.get("year"), note=source.note)
    choice.fill("arxiv_id", bare, among="source_id")
    if "arxiv_id" in choice.fields:
        choice.fill("version", _version_in, among="arxiv_id")
        choice.fill("version", _version_in, among="source_id")
        choice.fill("version", _version_in, among="url")
        choice.fields["arxiv_id"] = choice.fields["arxiv_id"].str.replace(r"v[0-9]+$", "")


def _version_in(texts: pl.Series) -> pl.Series:
    return texts.str.extract(r"[0-9]{4}v([0-9]{1,3})\b").cast(pl.Int32)


def _extra(choice: _Choice, others: pl.Series | None) -> pl.Series:
    """A JSON object of every value that no field took."""
    members = [] if others is None else [pl.lit(others)]
    for name, values in choice.values.items():
        left = values.is_not_null()
        if name in choice.used:
            left &= ~choice.used[name]
        if left.any():
            member = values.to_frame().to_struct().struct.json_encode().str.slice(1).str.head(-1)
            members.append(pl.when(pl.lit(left)).then(pl.lit(member)))
    if not members:
        return _nulls(pl.String(), choice.height)
    joined = pl.concat_str(members, separator=",", ignore_nulls=True)
    return pl.select(pl.when(joined != "").then("{" + joined + "}")).to_series()


def _trimmed(values: pl.Series) -> pl.Series:
    if values.dtype != pl.String:
        return values
    values = values.str.strip_chars()
    return _without(values, values == "")


def _label(texts: pl.Series) -> pl.Series:
    return _without(without_markup(texts), texts.str.contains(PLACEHOLDER))


def _decision(texts: pl.Series) -> pl.Series:
    """A column called "status" may as well be about reading or indexing."""
    if key_of(texts.name) == "status":
        texts = _without(texts, ~texts.str.contains(OUTCOME))
    return _label(texts)


def _without(values: pl.Series, unwanted: pl.Series) -> pl.Series:
    return values.clone().scatter(unwanted.arg_true(), None) if unwanted.any() else values


def _nulls(dtype: pl.DataType, height: int) -> pl.Series:
    return pl.Series(dtype=dtype).clear(height)
