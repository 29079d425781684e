"""Assign records to papers."""

from collections.abc import Mapping

import polars as pl

from ..corrections.applying import Corrections
from ..corrections.regrouping import regroup
from .grouping import ID_COLUMNS, KEY_COLUMNS, group
from .keys import PLACE, Fetch, identifying_keys
from .naming import name_papers
from .printed import resembling_pdfs, with_keys_of_originals

TEXT_KEYS = ("text_key", "body_key")
IDENTIFYING_COLUMNS = [
    *PLACE,
    *KEY_COLUMNS,
    "body_key",
    "text_length",
    "abstract_hash",
    "is_from_pdf",
]


def with_relatives(new: pl.DataFrame, records: pl.DataFrame, fetch: Fetch) -> pl.DataFrame:
    """The records that are tied to a new one. No other can change its paper."""
    related = _sharing_keys(new, records)
    if resembling_pdfs(related, records, fetch).is_empty():
        return related
    # A PDF's record can join a paper with which it shares no key.
    resembling = resembling_pdfs(records, records, fetch)
    return _sharing_keys(pl.concat([related, resembling]).unique(PLACE), records)


def _sharing_keys(new: pl.DataFrame, records: pl.DataFrame) -> pl.DataFrame:
    while True:
        texts = pl.concat(new[name] for name in TEXT_KEYS).drop_nulls().implode()
        shares_a_key = pl.any_horizontal(
            *(pl.col(name).is_in(new[name].drop_nulls().implode()) for name in ID_COLUMNS),
            pl.col(TEXT_KEYS).is_in(texts),
        )
        found = pl.concat([new, records.filter(shares_a_key)]).unique(PLACE)
        if len(found) == len(new):
            return found
        new = found


def assign_papers(
    records: pl.DataFrame,
    fetch: Fetch,
    kept_ids: Mapping[tuple[int, int], str],
    corrections: Corrections,
    files: pl.DataFrame,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The memberships and the aliases of some records, which include all their relatives."""
    records = records.sort(PLACE)
    keys = identifying_keys(with_keys_of_originals(records, fetch), fetch)
    groups = group(keys)
    paper_ids, aliases = name_papers(records, keys, groups, kept_ids)
    # Splits go first, so that a merge can name a paper that a split made.
    for action in ("split", "merge"):
        lines = [at for at, each in corrections.about("paper").items() if each.action == action]
        if lines:
            members = records.with_columns(paper_ids).join(
                files.select("arrival", "file_name"), on="arrival", maintain_order="left"
            )
            for line in lines:
                with corrections.applying(line):
                    correction = corrections.by_line[line]
                    groups = regroup(members.with_columns(groups), aliases, correction)
            paper_ids, aliases = name_papers(records, keys, groups, kept_ids)
    members = records.select(*PLACE, paper_ids, keys["has_boilerplate"])
    return members, aliases.select("alias_id", "paper_id")
