"""Assign every loaded record to its paper, and store what changed."""

from collections.abc import Collection

import polars as pl

from ..transforms.identity.grouping import group, identifying_keys
from ..transforms.identity.naming import name_papers
from ..transforms.identity.shared_dois import shared_dois
from ..transforms.schema.papers import MEMBERSHIPS, PAPER_ALIASES
from .draft import Draft
from .journal import Journal


def identify(draft: Draft, journal: Journal, arrivals_read: Collection[int]) -> pl.Series:
    """Return the ids of the papers that gained or lost a record, or had one read again."""
    records = draft.query("merges/record_keys")
    keys = identifying_keys(records, shared_dois(draft.query("merges/doubtful_dois")))
    paper_ids, aliases = name_papers(records, keys, group(keys), journal.kept_ids)

    held = draft.read(MEMBERSHIPS)
    now = MEMBERSHIPS.conform(records.with_columns(paper_ids))
    gone = held.join(now, on=now.columns, how="anti")
    come = now.join(held, on=now.columns, how="anti", maintain_order="left")
    draft.delete(MEMBERSHIPS, gone.select(MEMBERSHIPS.key))
    draft.append(MEMBERSHIPS, come)
    draft.replace(PAPER_ALIASES, aliases)

    reread = now.filter(pl.col("arrival").is_in(list(arrivals_read)))
    return pl.concat([reread, come, gone])["paper_id"].unique(maintain_order=True)
