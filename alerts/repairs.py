"""Tell which files that lost records have been loaded again in a better copy."""

from dataclasses import dataclass

import duckdb

from ..home.journal import Journal
from ..home.layout import Home
from ..warehouse.statements import statement


@dataclass(frozen=True)
class Repair:
    """The better copy. It is not certain if only its name speaks for it, from another feed."""

    file_id: str
    file_name: str
    feed: str
    is_certain: bool


def find_repairs(home: Home, db: duckdb.DuckDBPyConnection) -> dict[str, Repair]:
    """By the id of the file that was at fault."""
    candidates = db.sql(statement("status/repair_candidates")).pl().to_dicts()
    # A refused file moves to the end of the order each time that it is tried again.
    readings = Journal(home).readings if candidates else {}
    first_entries = {each.file_id: entry for entry, each in reversed(readings.items())}
    repairs = []
    for each in candidates:
        came = first_entries.get(each["file_id"], 0)
        is_later = each["is_next_version"] or (each["run_began"] or 0) > came
        is_certain = each["has_papers"] or each["is_same_feed"]
        # Feeds that run side by side name their files alike, as by the date.
        if is_later and (is_certain or each["feed_began"] > came):
            copy = Repair(each["copy_id"], each["copy_name"], each["copy_feed"], is_certain)
            repairs.append((each["file_id"], copy))
    return dict(sorted(repairs, key=lambda repair: repair[1].is_certain))
