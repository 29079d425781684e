"""Gather a reader's entries into columns, setting aside the fields that are none of ours."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import polars as pl

from . import limits
from .affiliations import Pairs, as_affiliations, nested_affiliations
from .guessing import ROWS_SAMPLED, guess_text_fields
from .input_file import InputFile, RawRecord, Records, Rows
from .lists import TEXTS, split
from .values import as_items, as_text
from .vocabulary import LIST_FIELDS, SIDE_FIELDS, Vocabulary


@dataclass
class Chunk:
    """A batch under the source's field names. `others` has members of a JSON object, or null."""

    rows: Rows
    names: set[str]
    errors: pl.Series | None = None
    others: pl.Series | None = None
    affiliations: pl.Series | None = None


def chunks(records: Records, source: InputFile) -> Iterator[Chunk]:
    entries: list[RawRecord] = []
    size = 0
    for record in _after_guessing(records, source):
        if isinstance(record, RawRecord):
            entries.append(record.checked())
            size += len(entries[-1].raw_text)
        is_full = len(entries) >= limits.BATCH_ROWS or size >= limits.BATCH_SIZE
        if entries and (is_full or isinstance(record, Rows)):
            yield _gather(entries, source.vocabulary)
            entries, size = [], 0
        if isinstance(record, Rows):
            yield Chunk(record, set(record.values.columns))
    if entries:
        yield _gather(entries, source.vocabulary)


def _after_guessing(records: Records, source: InputFile) -> Records:
    first: list[RawRecord | Rows] = []
    sample: list[dict[str, Any]] = []
    for record in islice(records, ROWS_SAMPLED):
        first.append(record)
        if isinstance(record, Rows):
            sample += record.values.head(ROWS_SAMPLED).to_dicts()
            break
        sample.append(record.fields)
    guess_text_fields(sample, source)
    return chain(first, records)


def _gather(entries: list[RawRecord], vocabulary: Vocabulary) -> Chunk:
    columns: dict[str, list[Any]] = {}
    names: set[str] = set()
    others = []
    pairs: list[Pairs] = [[] for _ in entries]
    for row, entry in enumerate(entries):
        rest = {name: value for name, value in entry.fields.items() if value not in (None, "", [])}
        names.update(entry.fields)
        for name, field, value in _known_fields(entry.fields, vocabulary):
            if name not in columns:
                columns[name] = [None] * len(entries)
            columns[name][row] = shaped = _shape(field, value)
            if field == "authors" and not pairs[row]:
                pairs[row] = nested_affiliations(value)
            if shaped:
                rest.pop(name, None)
        others.append(json.dumps(rest, ensure_ascii=False, default=str)[1:-1] or None)
    values = {
        name: _series(column, TEXTS if vocabulary.field_of(name) in LIST_FIELDS else pl.String())
        for name, column in columns.items()
    }
    rows = Rows(
        pl.Series([entry.line for entry in entries], dtype=pl.Int64),
        _series([entry.raw_text for entry in entries], pl.String()),
        pl.DataFrame(values),
    )
    errors = _series([entry.error for entry in entries], pl.String())
    affiliations = as_affiliations(pairs) if any(pairs) else None
    return Chunk(rows, names | columns.keys(), errors, _series(others, pl.String()), affiliations)


def _known_fields(
    fields: dict[str, Any], vocabulary: Vocabulary, path: str = ""
) -> Iterator[tuple[str, str, Any]]:
    for key, value in fields.items():
        name = f"{path}{key}"
        if field := vocabulary.field_of(name):
            yield name, field, value
        if key and isinstance(value, dict) and vocabulary.leads_to_field(name):
            yield from _known_fields(value, vocabulary, f"{name}.")


def _shape(field: str, value: Any) -> str | list[str] | None:
    if field in SIDE_FIELDS and not isinstance(value, str | None):
        return str(value)
    if field not in LIST_FIELDS:
        return as_text(value, field)
    return split(field, value) if isinstance(value, str) else as_items(value)


def _series(values: list[Any], dtype: pl.DataType) -> pl.Series:
    if dtype == TEXTS:
        # Polars builds a series for each Python list, which is far slower than parsing JSON.
        texts = [json.dumps(items, ensure_ascii=False) for items in values]
        return _series(texts, pl.String()).str.json_decode(TEXTS)
    return pl.Series(values, dtype=dtype)
