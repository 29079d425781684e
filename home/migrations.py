"""The home's format version, and the steps that bring an older home up to date.

Only the archive, the journal and `state/` need migrating. The DuckDB file is derived from them,
and a run makes it again whenever the declared tables differ from those that it holds.
"""

from collections.abc import Callable, Sequence

from .durable import write_atomically
from .errors import PaperhouseError
from .layout import Home

Migration = Callable[[Home], None]


def lay_out_folders(home: Home) -> None:
    for folder in (home.raw, home.state, home.inbox, home.views):
        folder.mkdir(exist_ok=True)


def keep_texts_and_ids(home: Home) -> None:
    if home.warehouse.is_file():
        from .released_readings import journal_readings

        journal_readings(home)


# Step N turns format N - 1 into format N. A crash may repeat a step, so each is idempotent.
MIGRATIONS: Sequence[Migration] = (lay_out_folders, keep_texts_and_ids)


def stored_version(home: Home) -> int:
    """The home's format, 0 for a new home. Refuses one that a later release has written."""
    try:
        text = home.format_file.read_text(encoding="utf-8", errors="replace").strip()
    except (FileNotFoundError, NotADirectoryError):
        return 0
    if not text.isdecimal():
        raise PaperhouseError(f"{home.format_file} should hold a number. Restore it from a backup.")
    if int(text) > len(MIGRATIONS):
        raise PaperhouseError(
            f"{home.root} has format version {text}, which is newer than this paperhouse reads"
            f" (up to {len(MIGRATIONS)}). Upgrade paperhouse to use this home."
        )
    return int(text)


def migrate(home: Home) -> None:
    for version in range(stored_version(home), len(MIGRATIONS)):
        MIGRATIONS[version](home)
        write_atomically(home.format_file, f"{version + 1}\n")
