"""What a run did, in lines for a person."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from os.path import commonprefix

import duckdb

from ..home.history import Run
from ..warehouse.statements import statement

MOST_LISTED, CHARACTERS_SHOWN, CONTEXT = 20, 110, 20


def describe_run(db: duckdb.DuckDBPyConnection, run: Run) -> Iterator[str]:
    files = db.execute(statement("fronts/run_files"), [run.run_id]).fetchall()
    changes = db.execute(statement("fronts/run_changes"), [run.run_id]).fetchall()
    yield f"Run {run.run_id}, {run.status}, started {run.started_at[:16].replace('T', ' ')} UTC"
    yield from _at_most(
        [f"  {name} ({feed}): {status}, records: {rows:,}" for name, feed, status, rows in files]
    )
    for change, group in groupby(changes, itemgetter(2)):
        rows = list(group)
        fields = Counter(row[3] for row in rows if row[3]).most_common()
        by_field = f" ({', '.join(f'{name} {times:,}' for name, times in fields)})" * bool(fields)
        yield f"\n{change.capitalize()}: {len({row[1] for row in rows}):,}{by_field}"
        yield from _at_most([_line(row[1], *row[3:]) for row in rows[:MOST_LISTED]], len(rows))
    if not changes:
        yield "No change to a paper is recorded for it."
    if any(status == "loaded" for _, _, status, _ in files):
        yield f"\n`paperhouse undo {run.run_id[:8]}` withdraws its files."


def _at_most(lines: list[str], total: int = 0) -> Iterator[str]:
    yield from lines[:MOST_LISTED]
    if (left := (total or len(lines)) - MOST_LISTED) > 0:
        yield f"  … and {left:,} more" + "; --format csv prints all." * bool(total)


def _line(paper_id: str, field: str | None, before: str | None, after: str | None) -> str:
    if not field:
        return f"  {paper_id}  {before or after or ''}"
    shared = commonprefix([before or "", after or ""])  # noqa: RUF071  These are no paths.
    start = max(len(shared) - CONTEXT, 0)
    return f"  {paper_id}  {field}\n    - {_excerpt(before, start)}\n    + {_excerpt(after, start)}"


def _excerpt(text: str | None, start: int) -> str:
    """From just before the first difference."""
    if text is None:
        return "(none)"
    start = start if len(text) > CHARACTERS_SHOWN else 0
    end = start + CHARACTERS_SHOWN
    return "…" * bool(start) + text[start:end] + "…" * (len(text) > end)
