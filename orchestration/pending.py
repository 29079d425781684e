"""Pending work: what the home holds and the published warehouse does not."""

from datetime import datetime

from ..expectations.check import Check
from ..expectations.suites import UnknownAdjustmentError, checks_in_force
from ..expectations.user_suites import BrokenSuiteError, UserCheck, read_user_checks
from ..home.digests import digest, digest_files
from ..home.errors import PaperhouseError
from ..home.history import now, read_runs
from ..home.lake import Lake
from ..home.layout import Home
from ..home.settings import Settings
from ..warehouse.provenance import Published, last_published, program_fingerprints
from .extensions import installed_extensions
from .recipes import EXTRACTORS, OUTSIDE, RECIPES

REASONS = {
    "journal": "files were added or forgotten",
    "settings": "the settings changed",
    "corrections": "the corrections changed",
    "expectations": "your checks changed",
    "views": "your views changed",
    "acknowledgements": "there is new history to publish",
    "refits": "there is new history to publish",
    "tables": "paperhouse was upgraded",
    "catalog": "paperhouse was upgraded",
    "extractor": "the extractor was upgraded",
}
# These go without saying where there is one of the above.
LESSER_REASONS = {
    "assets": "paperhouse was upgraded",
    "extensions": "an installed asset changed",
    "lake": "the lake is not what was last published",
}


def checks_of(home: Home, settings: Settings) -> list[Check]:
    """The checks that run on each batch of rows."""
    try:
        ours = checks_in_force(settings.checks)
    except UnknownAdjustmentError as error:
        raise PaperhouseError(f"{home.settings_file}: {error}") from error
    return [*ours, *(check for check in _user_checks(home) if not check.needs_whole_table)]


def table_checks_of(home: Home) -> list[UserCheck]:
    return [check for check in _user_checks(home) if check.needs_whole_table]


def _user_checks(home: Home) -> list[UserCheck]:
    try:
        return read_user_checks(home.expectations)
    except BrokenSuiteError as error:
        raise PaperhouseError(str(error)) from error


def fingerprints(home: Home, settings: Settings) -> dict[str, str]:
    """What a warehouse published now would be made from."""
    try:
        checks = checks_of(home, settings)
    except PaperhouseError:
        # The run will meet the same fault, and record it.
        checks = []
    versions = {name: recipe.version(settings, checks) for name, recipe in RECIPES.items()}
    return {
        **program_fingerprints(),
        **{name: read(home, settings) for name, read in OUTSIDE.items() if name in REASONS},
        "settings": digest(settings.model_dump_json()),
        "expectations": digest_files(home.expectations),
        "views": digest_files(home.views),
        "extractor": digest([RECIPES[name].version(settings, []) for name in EXTRACTORS]),
        "assets": digest(versions),
        "extensions": installed_extensions().fingerprint,
        "lake": str(Lake(home).manifest.clock),
    }


def pending_work(home: Home, settings: Settings, published: Published | None = None) -> list[str]:
    """Why a run is due, in plain words; empty when the warehouse is up to date."""
    published = published or last_published(home)
    # A first run that fails publishes its own row, and nothing of the journal.
    if "journal" not in published.provenance:
        return ["nothing is published yet"]
    held = fingerprints(home, settings)
    changed = [name for name in held if published.provenance.get(name) != held[name]]
    reasons = [reason for name, reason in REASONS.items() if name in changed]
    if published.next_due_at and published.next_due_at <= datetime.fromisoformat(now()):
        reasons.append("a declared feed has fallen due")
    if any(run.status != "succeeded" for run in read_runs(home)[-1:]):
        reasons.append("the last run did not finish")
    lesser = [reason for name, reason in LESSER_REASONS.items() if name in changed]
    return list(dict.fromkeys(reasons or lesser))
