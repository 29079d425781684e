"""Make tables of what was read from the bodies of PDFs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any

import polars as pl

from ..schema.full_text import FULL_TEXTS, PASSAGES
from ..schema.result_tables import TABLE_PANELS
from .extract.body_links import find_body_links
from .lexicon.terms import terms_of_words
from .lexicon.words import Words
from .markup.hyphens import resolve_hyphens
from .options import RefusedFileError
from .readers.containers import members

PDF = ["file_id", "record"]


@dataclass(frozen=True)
class Body:
    """`rows` are what `pdf.body.read_body` gave."""

    file_id: str
    record: int
    member: str | None
    rows: Mapping[str, list[Any]]
    problem: str | None = None


def read_bodies(stream: IO[bytes], file_id: str, papers: pl.DataFrame) -> Iterator[Body]:
    """Of a PDF, or of the PDFs in an archive. `papers` are the file's records that have one."""
    from .pdf.worker import in_worker

    waiting = dict(papers.select("pdf_member", "position").iter_rows())
    for member in members(stream):
        if isinstance(member.stream, RefusedFileError) or member.name not in waiting:
            continue
        place = file_id, waiting.pop(member.name), member.name or None
        try:
            yield Body(*place, in_worker("body.read_body", member.stream))
        except RefusedFileError as refusal:
            yield Body(*place, {}, str(refusal))


def tabulate(bodies: Sequence[Body]) -> dict[str, pl.DataFrame]:
    pdfs = pl.DataFrame(
        [(body.file_id, body.record, body.member, body.problem) for body in bodies],
        {name: FULL_TEXTS.schema[name] for name in (*PDF, "member", "problem")},
        orient="row",
    )
    passages = _passages(bodies)
    return {
        "full_texts": pdfs.join(find_body_links(passages, PDF), on=PDF, how="left"),
        "passages": passages.join(_term_ids(passages), on="doc_id", how="left"),
        "table_panels": _panels(bodies),
    }


def _panels(bodies: Sequence[Body]) -> pl.DataFrame:
    rows = [
        {"file_id": body.file_id, "record": body.record, "panel": position, **panel}
        for body in bodies
        for position, panel in enumerate(body.rows.get("table_panels", ()), start=1)
    ]
    return pl.DataFrame(rows, TABLE_PANELS.schema)


def _passages(bodies: Sequence[Body]) -> pl.DataFrame:
    """Each passage is a document to the extractors, and so has a `doc_id`."""
    rows = pl.DataFrame(
        [
            (body.file_id, body.record, position, *passage)
            for body in bodies
            for position, passage in enumerate(body.rows.get("passages", ()), start=1)
        ],
        PASSAGES.empty().drop("term_ids").schema,
        orient="row",
    )
    unwrapped = (
        resolve_hyphens(rows[name]).str.replace_all(r"\s+", " ") for name in ("section", "text")
    )
    return rows.with_columns(*unwrapped, doc_id=pl.int_range(pl.len(), dtype=pl.Int32))


def _term_ids(passages: pl.DataFrame) -> pl.DataFrame:
    words = Words.of(passages.select("doc_id", title=None, abstract="text"))
    uses = words.tokens.join(terms_of_words(words.vocabulary), on="word_id")
    return uses.group_by("doc_id").agg(term_ids=pl.col("term_id").sort())
