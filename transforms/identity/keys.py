"""Find which of a record's keys identify its paper, by what else stands under the same key."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import polars as pl

from ..components import components
from ..records import SHORTEST_IDENTIFYING_TEXT
from ..wordlists import one_of
from .grouping import ID_COLUMNS, KEY_COLUMNS
from .works import EVIDENCE, Description, has_works, is_telling, number_works

PLACE = ["arrival", "position"]
BYLINE = ("title", "authors", "year")
# arXiv's own DOIs repeat the arXiv id, and do not disagree with a publisher's DOI.
ARXIV_DOI = "10.48550/"
PLACEHOLDER_ID = f"(?i)^{one_of(EVIDENCE['patterns']['placeholder_ids'])}$"
NOTICE = re.compile(one_of(EVIDENCE["patterns"]["notices"]), re.IGNORECASE)
LONGEST_NOTICE = 400
# A key that stands for so many works, or under so many wordings of a title, stands for none.
MANY_WORKS, MANY_TITLES = 3, 5

# Gives these columns of the records at these places.
Fetch = Callable[[pl.DataFrame, Sequence[str]], pl.DataFrame]


def identifying_keys(records: pl.DataFrame, fetch: Fetch) -> pl.DataFrame:
    """The key columns, with null for each value that identifies nothing, and `has_boilerplate`.

    `records` are in journal order, and include all their relatives.
    """
    doi, forum = pl.col("doi"), pl.col("openreview_id")
    repeats_arxiv_id = doi.str.starts_with(ARXIV_DOI) & pl.col("arxiv_id").is_not_null()
    keys = records.with_row_index("row").with_columns(
        pl.when(~repeats_arxiv_id).then(doi),
        pl.when(~forum.str.contains(PLACEHOLDER_ID)).then(forum),
        pl.when(pl.col("text_length") > 0).then(_without_copyright_lines(records)),
    )
    contested = _contested(keys, fetch)
    boilerplate, works = _judge_texts(contested)
    has_boilerplate = pl.col("text_key").is_in(boilerplate) & pl.col("abstract_hash").is_not_null()
    has_boilerplate = has_boilerplate.fill_null(False)
    contested = contested.with_columns(pl.when(~has_boilerplate).then("abstract"))
    is_long = pl.col("text_length") >= SHORTEST_IDENTIFYING_TEXT
    return keys.join(works, on="row", how="left", maintain_order="left").select(
        *(pl.when(~pl.col(name).is_in(_shared(contested, name))).then(name) for name in ID_COLUMNS),
        text_key=pl.when(is_long).then(pl.struct("text_key", pl.col("work").fill_null(0)).hash()),
        has_boilerplate=has_boilerplate,
    )


def _without_copyright_lines(records: pl.DataFrame) -> pl.Series:
    """One key for all the texts that are equal with their copyright lines or without."""
    pairs = records.select("text_key", "body_key").drop_nulls().unique()
    keys = pl.concat(pairs.get_columns()).unique().sort().alias("key")
    one_end, other_end = (keys.search_sorted(column).to_numpy() for column in pairs)
    labels = pl.Series(components(len(keys), one_end, other_end))
    least = keys.to_frame().select(pl.col("key").min().over(labels)).to_series()
    return records["text_key"].replace(keys, least)


def _contested(keys: pl.DataFrame, fetch: Fetch) -> pl.DataFrame:
    """The records that share a key with one of another byline, with null for their other keys."""

    def keep(rows: pl.DataFrame, test: Callable[[str], pl.Expr]) -> pl.DataFrame:
        rows = rows.with_columns(pl.when(test(name)).then(name) for name in KEY_COLUMNS)
        return rows.filter(pl.any_horizontal(pl.col(KEY_COLUMNS).is_not_null()))

    def with_columns(rows: pl.DataFrame, *names: str) -> pl.DataFrame:
        return rows.join(fetch(rows.select(PLACE), names), on=PLACE, maintain_order="left")

    repeated = keep(keys.with_columns(preprint="arxiv_id"), lambda key: pl.col(key).is_duplicated())
    repeated = with_columns(repeated, *BYLINE).with_columns(byline=pl.struct(BYLINE).hash())
    contested = keep(repeated, lambda key: pl.col("byline").n_unique().over(key) > 1)
    return with_columns(contested, "abstract", "version")


def _by_key(contested: pl.DataFrame, name: str) -> Iterator[tuple[Any, list[Description]]]:
    rows = contested.drop_nulls(name).sort(name, "row").iter_rows(named=True)
    for key, group in groupby(rows, itemgetter(name)):
        yield key, list(map(Description, group))


def _stands_for_many(records: Sequence[Description]) -> bool:
    return has_works(MANY_TITLES, records, "wording") or has_works(MANY_WORKS, records, "abstract")


def _shared(contested: pl.DataFrame, name: str) -> list[str]:
    """The ids of several works, such as a supplement's DOI or a placeholder."""

    def is_shared(records: list[Description]) -> bool:
        if name == "arxiv_id":
            return has_works(MANY_WORKS, records, name)
        return has_works(2, records, name) or _stands_for_many(records)

    distinct = contested.unique(
        [name, "byline", "abstract_hash"], keep="first", maintain_order=True
    )
    return [key for key, records in _by_key(distinct, name) if is_shared(records)]


def _judge_texts(contested: pl.DataFrame) -> tuple[pl.Expr, pl.DataFrame]:
    """The texts that are boilerplate, and a number for each row's work among those of its text."""
    boilerplate, works = [], []
    # A title that serves as the text says no more as a title.
    contested = contested.with_columns(pl.when(pl.col("abstract").is_not_null()).then("title"))
    distinct = contested.unique(["text_key", "byline"], keep="first", maintain_order=True)
    for key, records in _by_key(distinct, "text_key"):
        if _is_boilerplate(records):
            boilerplate.append(key)
            numbered = _number_by_title(records)
        else:
            numbered = _number(records, "title" if _may_be_yearly(records) else "abstract")
        works += [(key, record.row["byline"], work) for record, work in numbered]
    schema = {"text_key": pl.UInt64, "byline": pl.UInt64, "work": pl.Int64}
    by_row = contested.join(pl.DataFrame(works, schema, orient="row"), on=["text_key", "byline"])
    return (
        pl.lit(pl.Series(boilerplate, dtype=pl.UInt64)).implode(),
        by_row.select("row", pl.col("work").fill_null(-1 - pl.col("row").cast(pl.Int64))),
    )


def _is_boilerplate(records: list[Description]) -> bool:
    if not (abstract := records[0].row["abstract"]):
        return False
    # The versions of a preprint count once, however often it was renamed.
    papers = [*{each.row["preprint"] or each.row["row"]: each for each in records}.values()]
    is_notice = len(abstract) <= LONGEST_NOTICE and NOTICE.search(abstract)
    return (has_works(2, papers, "wording") and bool(is_notice)) or _stands_for_many(papers)


def _may_be_yearly(records: list[Description]) -> bool:
    """A preprint and its article have two years between them; a series has more."""
    years = {each.row["year"] for each in records} - {None}
    return len(years) >= MANY_WORKS or not any(each.row["abstract"] for each in records)


Numbered = Iterator[tuple[Description, int | None]]


def _number(records: list[Description], key: str) -> Numbered:
    """A work has the number of its first row. A record that would fit several is its own."""
    firsts: dict[int, int] = {}
    for record, work in zip(records, number_works(records, key), strict=True):
        row = record.row["row"]
        yield record, row if work is None else firsts.setdefault(work, row)


def _number_by_title(records: list[Description]) -> Numbered:
    """Under boilerplate, only a title and its authors can tell a second copy of a record."""
    by_title: dict[frozenset[str], list[Description]] = {}
    for record in records:
        if record.title and (record.authors or is_telling(record.title)):
            by_title.setdefault(record.title, []).append(record)
        else:
            yield record, None
    for namesakes in by_title.values():
        yield from _number(namesakes, "title")
