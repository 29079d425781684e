"""What a conference's list adds to a record: its edition, decision, code and affiliations."""

import json
from typing import Any

import polars as pl

from ..decisions import is_unmistakable, outcome
from ..text import without_control_codes
from .affiliations import affiliations_of
from .gathering import Chunk
from .input_file import InputFile
from .lists import label
from .picking import FieldPicker
from .values import as_items
from .vocabulary import key_of

FLAGS = {"Accepted": ["true", "yes", "y", "1", "1.0"], "Rejected": ["false", "no", "n", "0", "0.0"]}
MARKDOWN_IMAGE = r"!\[[^\]]*\]\([^)]*\)"
# Papers with Code lists other people's implementations.
NOT_OWN_CODE = r"https?://(?:www\.)?paperswithcode\.com\S*"
BARE_HOST = r"(?i)(^|[\s(;,])((?:www\.|git(?:hub|lab)\.com/|bitbucket\.org/|[\w-]+\.github\.io)\S*)"
URL = r"""(https?://[^\s<>"{}()\[\];,|\\]+)"""
REPOSITORY = r"^([A-Za-z0-9][A-Za-z0-9-]+/[\w.-]{2,})$"


def fill_edition_from_name(picker: FieldPicker, source: InputFile) -> None:
    """A file that gives any venue of its own is not named after one from there on."""
    if picker.get("venue").count() or source.heading or source.options.venue:
        source.named_edition = None
    if not (edition := source.named_edition):
        return
    picker.fields["venue"] = pl.repeat(edition.venue, picker.height, eager=True)
    if edition.year:
        picker.fields["year"] = picker.get("year").fill_null(edition.year)
    source.note(f"It gives no venue, so {edition} was taken from its name. --venue sets another.")


def fill_decisions(picker: FieldPicker, source: InputFile) -> None:
    def decisions(texts: pl.Series) -> pl.Series:
        """A column called "status" may as well be about reading or indexing."""
        if key_of(texts.name) != "status":
            return texts
        status = pl.lit(texts)
        if pl.select(is_unmistakable(status).any()).item():
            source.lists_decisions = True
        is_decision = source.lists_decisions or source.named_edition is not None
        return pl.select(pl.when(outcome(status).is_not_null() & is_decision).then(status))[:, 0]

    picker.fill("decision", lambda texts: decisions(label(texts).alias(texts.name)))


def fill_side_fields(picker: FieldPicker, chunk: Chunk, source: InputFile) -> None:
    """These are read out of `extra`, which must be filled by now."""
    _fill_implied_decisions(picker, chunk, source)
    _fill_code_urls(picker, chunk, source)
    _fill_affiliations(picker, chunk, source)


def _fill_implied_decisions(picker: FieldPicker, chunk: Chunk, source: InputFile) -> None:
    for name, values in _side_values(picker, chunk, source, "is_accepted").items():
        flags = pl.Series([str(value).lower() for value in values])
        wordings = {flag: word for word, each in FLAGS.items() for flag in each}
        _fill(picker, "decision", name, flags.replace_strict(wordings, default=None))
    edition = source.named_edition
    source.lists_decisions |= bool(picker.get("decision").count())
    if edition and edition.decision and not source.lists_decisions:
        picker.fields["decision"] = pl.repeat(edition.decision, picker.height, eager=True)
        source.note(f"So was every paper's decision, {edition.decision}.")


def _fill_code_urls(picker: FieldPicker, chunk: Chunk, source: InputFile) -> None:
    for name, values in _side_values(picker, chunk, source, "code_url").items():
        texts = pl.Series([" ".join(as_items(value)) for value in values], dtype=pl.String)
        if "github" in key_of(name):
            texts = texts.str.replace(REPOSITORY, "https://github.com/$1")
        urls = (
            without_control_codes(texts)
            .str.replace_all(f"{MARKDOWN_IMAGE}|{NOT_OWN_CODE}", "")
            .str.replace_all(BARE_HOST, "${1}https://${2}")
            .str.extract(URL)
            .str.strip_chars_end(".'")
        )
        _fill(picker, "code_url", name, urls)


def _fill_affiliations(picker: FieldPicker, chunk: Chunk, source: InputFile) -> None:
    if chunk.affiliations is not None:
        picker.fields["affiliations"] = chunk.affiliations
    for name, values in _side_values(picker, chunk, source, "affiliations").items():
        found = affiliations_of(values, picker.get("authors").to_list())
        _fill(picker, "affiliations", name, found)


def _side_values(
    picker: FieldPicker, chunk: Chunk, source: InputFile, field: str
) -> dict[str, list[Any]]:
    """The values of each source field that may give `field`, which stay in `extra`."""
    names = source.vocabulary.candidates(sorted(chunk.names)).get(field, ())
    extras = [json.loads(text or "{}") for text in picker.get("extra")] if names else []
    return {name: [extra.get(name) for extra in extras] for name in names}


def _fill(picker: FieldPicker, field: str, name: str, found: pl.Series) -> None:
    if found.count():
        picker.mapping.setdefault(field, name)
        picker.fields[field] = pl.select(pl.coalesce(picker.get(field), found)).to_series()
