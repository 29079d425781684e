"""Assign every loaded record to its paper, and store what changed."""

from collections.abc import Collection

import polars as pl

from ..home.journal import Journal
from ..schema.papers import MEMBERSHIPS, PAPER_ALIASES
from ..transforms.corrections.regrouping import regroup
from ..transforms.identity.grouping import group, identifying_keys
from ..transforms.identity.naming import name_papers
from ..transforms.identity.shared_dois import shared_dois
from .corrections import Corrections
from .draft import Draft


def identify(
    draft: Draft, journal: Journal, corrections: Corrections, arrivals_read: Collection[int]
) -> pl.Series:
    """Return the ids of the papers that gained or lost a record, or had one read again."""
    records = draft.query("merges/record_keys")
    keys = identifying_keys(records, shared_dois(draft.query("merges/doubtful_dois")))
    groups = group(keys)
    paper_ids, aliases = name_papers(records, keys, groups, journal.kept_ids)
    # Splits go first, so that a merge can name a paper that a split made.
    for action in ("split", "merge"):
        wanted = {
            at: each for at, each in corrections.about("paper").items() if each.action == action
        }
        if wanted:
            file_names = {each.arrival: each.file_name for each in journal.arrivals.values()}
            file_name = pl.col("arrival").replace_strict(file_names, return_dtype=pl.String)
            members = records.with_columns(paper_ids, file_name=file_name)
            for line, correction in wanted.items():
                with corrections.applying(line):
                    groups = regroup(members.with_columns(groups), aliases, correction)
            paper_ids, aliases = name_papers(records, keys, groups, journal.kept_ids)

    held = draft.read(MEMBERSHIPS)
    now = MEMBERSHIPS.conform(records.with_columns(paper_ids))
    gone = held.join(now, on=now.columns, how="anti")
    come = now.join(held, on=now.columns, how="anti", maintain_order="left")
    draft.delete(MEMBERSHIPS, gone.select(MEMBERSHIPS.key))
    draft.append(MEMBERSHIPS, come)
    draft.replace(PAPER_ALIASES, aliases)

    reread = now.filter(pl.col("arrival").is_in(list(arrivals_read)))
    return pl.concat([reread, come, gone])["paper_id"].unique(maintain_order=True)
