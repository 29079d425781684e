"""Read access to the published warehouse."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb

from ..home.errors import PaperhouseError
from ..home.layout import Home
from ..home.migrations import stored_version

Config = dict[str, str | bool | int | float | list[str]]

OFFLINE: Config = {"autoinstall_known_extensions": False}
OTHER_RELEASE = "Another release published this warehouse. `paperhouse run` brings it up to date."


def open_published(home: Home, config: Config | None = None) -> duckdb.DuckDBPyConnection:
    """A read-only connection to the latest publish, which it keeps seeing until it is closed."""
    stored_version(home)
    if not home.warehouse.is_file():
        raise PaperhouseError(
            f"There is no warehouse in {home.root} yet. Load a file with `paperhouse run FILE`,"
            " or name another home with --home."
        )
    spill = tempfile.gettempdir() + f"/paperhouse-{os.urandom(6).hex()}"
    settings = OFFLINE | {"temp_directory": spill} | (config or {})
    try:
        return _open_under_new_name(home, settings)
    except duckdb.Error as error:
        raise PaperhouseError(
            f"{home.warehouse} cannot be opened: {error}. `paperhouse rebuild` makes it again."
        ) from error


@contextmanager
def expecting_this_release() -> Iterator[None]:
    """For our own queries, which miss a table or a column only in another release's file."""
    try:
        yield
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        raise PaperhouseError(OTHER_RELEASE) from error


def _open_under_new_name(home: Home, config: Config) -> duckdb.DuckDBPyConnection:
    # DuckDB shares one instance for each path in a process, which would pin an older publish. A
    # hard link is the same file under another path, and has no analyst's stray .wal beside it.
    with ExitStack() as cleanup:
        path = home.warehouse
        with suppress(OSError):
            link = _private_folder(cleanup, home.cache) / path.name
            link.hardlink_to(path)
            path = link
        try:
            return duckdb.connect(path, read_only=True, config=config)
        except duckdb.Error as error:
            if "lock" not in str(error) and "different configuration" not in str(error):
                raise
        # Somebody has it open for writing, as DuckDB's own shell does by default; or no link
        # could be made, and this process has the path open already.
        copy = shutil.copyfile(home.warehouse, _private_folder(cleanup, None) / path.name)
        return duckdb.connect(copy, read_only=True, config=config)


def _private_folder(cleanup: ExitStack, parent: Path | None) -> Path:
    if parent:
        parent.mkdir(exist_ok=True)
    folder = tempfile.TemporaryDirectory(prefix="reader-", dir=parent, ignore_cleanup_errors=True)
    return Path(cleanup.enter_context(folder))
