"""Publish the installed assets' rows. No fault of theirs stops the publish."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..expectations.user_suites import BrokenSuiteError, UserCheck
from ..home.lake import Lake
from ..warehouse.draft import Draft
from ..warehouse.extension_views import add_extension, clear_extensions, withhold_papers
from .extensions import installed_extensions
from .recipes import RECIPES
from .table_checks import failed_errors


def is_of_extension(check: UserCheck) -> bool:
    extensions = installed_extensions()
    return check.table in extensions.offered or check.table in extensions.faults


def drop_uninstalled(lake: Lake) -> None:
    """Nothing would delete a forgotten paper from their rows."""
    for name in lake.manifest.assets.keys() - {*RECIPES, *installed_extensions().offered}:
        del lake.manifest.assets[name]


def publish_extensions(
    draft: Draft, lake: Lake, checks: Sequence[UserCheck], results: list[dict[str, Any]]
) -> Iterator[tuple[str, str]]:
    """Make their views, run the user's checks on them, and yield each (source, fault)."""
    extensions = installed_extensions()
    yield from ((f"the asset {name}", fault) for name, fault in extensions.faults.items())
    clear_extensions(draft)
    for name, extension in extensions.offered.items():
        source, stored = f"the asset {name}", lake.table(name)
        if (state := lake.manifest.assets.get(name)) and state.work.fault:
            yield source, state.work.fault
        if fault := add_extension(draft, name, extension.description, stored.read()):
            yield source, fault
        elif stored.files.batches:
            suite = [check for check in checks if check.table == name]
            yield from ((source, fault) for fault in _check(draft, name, suite, results))


def _check(
    draft: Draft, name: str, suite: Sequence[UserCheck], results: list[dict[str, Any]]
) -> Iterator[str]:
    try:
        failed = list(failed_errors(draft, suite, results, listed=("warning", "error")))
    except BrokenSuiteError as error:
        withhold_papers(draft, name, None)
        yield f"Its rows are withheld, since they could not be checked. {error}"
        return
    for fault, rows in failed:
        papers = rows.get_column("paper_id", default=None) if len(rows) else None
        withhold_papers(draft, name, papers)
        which = "Its rows are" if papers is None else "The failing papers' rows are"
        yield f"{which} withheld, since it failed {fault}"
