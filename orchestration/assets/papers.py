"""Which records are one paper, and the papers."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import polars as pl

from ...home.corrections_file import read_corrections
from ...home.journal import Journal
from ...home.stored import WRITTEN, Stored
from ...transforms.corrections.applying import Corrections
from ...transforms.editions import editions_of, submissions, with_edition
from ...transforms.identity.keys import PLACE
from ...transforms.identity.memberships import IDENTIFYING_COLUMNS, assign_papers, with_relatives
from ...transforms.papers import (
    FIELDS,
    latest_affiliations,
    latest_fields,
    number_documents,
    oldest_first,
    whole_values,
)
from ..shards import Rows
from ..step import Step
from .declaring import table_asset


@table_asset
def memberships(step: Step, files: Stored, records: Stored) -> None:
    """Group the new records, and those that share a key with them, into papers."""
    home = step.run.home
    kept_ids, corrections = Journal(home).kept_ids, Corrections(read_corrections(home)[0], {})
    since = step.last_saw("records", "corrections")
    # A lost record, a kept id or a merge by hand can reach papers that share no key.
    if kept_ids or corrections.about("paper") or not records.has_only_grown_since(since):
        since = 0
    held = step.own("memberships"), step.own("paper_aliases")
    step.replace(partial(_regroup, files, records, *held, since, kept_ids, corrections))


def _regroup(
    files: Stored,
    records: Stored,
    held_members: Stored,
    held_aliases: Stored,
    since: int,
    kept_ids: Mapping[tuple[int, int], str],
    corrections: Corrections,
) -> Rows:
    def fetch(places: pl.DataFrame, columns: Sequence[str]) -> pl.DataFrame:
        return records.select(*PLACE, *columns).lookup(places)

    loaded = records.scan().filter(status="loaded")
    touched = loaded.select(*IDENTIFYING_COLUMNS, WRITTEN).collect()
    if since:
        touched = with_relatives(touched.filter(pl.col(WRITTEN) > since), touched, fetch)
    members, aliases = assign_papers(touched, fetch, kept_ids, corrections, files.read())
    if since:
        held = held_members.read()
        regrouped = held.join(touched, on=PLACE, how="semi")
        members = pl.concat([held.join(touched, on=PLACE, how="anti"), members])
        aliases = pl.concat(
            [held_aliases.read().join(regrouped, on="paper_id", how="anti"), aliases]
        )
    return {"memberships": members, "paper_aliases": aliases, "notices": corrections.notices()}


@table_asset
def papers(step: Step, files: Stored, records: Stored, memberships: Stored) -> None:
    """Give each paper that gained or lost a record the latest value of each field."""
    wanted = (
        memberships.scan()
        .join(records.done().select("arrival", "stamp"), on="arrival")
        .group_by("paper_id")
        .agg(
            # Whatever changes a paper's records raises the first of these, or lowers the second.
            stamp=pl.max_horizontal(WRITTEN, "stamp").max(),
            records=pl.len(),
            first_record=(pl.col("arrival").cast(pl.Int64) * 2**32 + pl.col("position")).min(),
        )
    )
    held = step.own("papers").select("paper_id", "content_hash", "doc_id")
    next_doc = held.scan().select(pl.col("doc_id").max().fill_null(0) + 1).collect().item()
    work = partial(_merge, files, records, memberships, held, next_doc)
    step.catch_up(wanted, work, order=["first_record"], revises=True)


def _merge(
    files: Stored,
    records: Stored,
    memberships: Stored,
    held: Stored,
    next_doc: int,
    wanted: pl.DataFrame,
) -> Iterator[Rows]:
    members = memberships.lookup(wanted.select("paper_id"))
    rows = (
        records.select(
            *PLACE, "version", "has_more_authors", "is_from_pdf", "affiliations", *FIELDS
        )
        .lookup(members.select(PLACE))
        .join(members, on=PLACE, validate="1:1")
        .join(files.select("arrival", "arrived_on").read(), on="arrival", validate="m:1")
    )
    spare = wanted.select("paper_id", doc_id=pl.col("place").cast(pl.Int32) + next_doc)
    earlier = held.lookup(wanted.select("paper_id"))
    rows = whole_values(oldest_first(rows))
    editions = editions_of(rows)
    yield {
        "papers": number_documents(with_edition(latest_fields(rows), editions), earlier, spare),
        "submissions": submissions(editions),
        "affiliations": latest_affiliations(rows),
    }
