"""Look for damage to the journal, the archive and the warehouse."""

from collections.abc import Iterator
from contextlib import suppress

from ..home import archive
from ..home.durable import read_log
from ..home.errors import PaperhouseError
from ..home.journal import Journal
from ..home.layout import Home
from .provenance import last_published
from .soundness import find_damage


def require_whole_journal(home: Home) -> None:
    """It needs no lock: a journal only grows, and is read here after what was published of it."""
    copied = len(read_log(home.journal_copy))
    published = max(last_published(home).journal_length, copied)
    remedy = (
        f"Copy {home.journal_copy} over it, and load again whatever came after the last run."
        if copied and copied == published
        else "Restore it from a backup, or load the original files into a new home."
    )
    try:
        held = Journal(home).length
    except PaperhouseError as error:
        cause = str(error).removesuffix(" Restore the file from a backup.")
        raise PaperhouseError(f"{cause} The papers are as they were. {remedy}") from error
    if held < published:
        raise PaperhouseError(
            f"The journal {home.journal} is damaged: it holds {held:,} of the {published:,} entries"
            f" that were published. The papers are as they were. {remedy}"
        )


def find_faults(home: Home) -> Iterator[tuple[str, str]]:
    """Read the archive and the warehouse whole, and give the part and the message of each fault."""
    # A damaged journal is among the open problems in any case.
    with suppress(PaperhouseError):
        for each in Journal(home).arrivals.values():
            if each.sha256 and not archive.is_intact(home, each.sha256):
                archive.set_aside(home, each.sha256)
                yield "archive", archive.describe_loss(each.file_name)
    if home.warehouse.exists() and (damage := find_damage(home)):
        yield "warehouse", f"{home.warehouse} is damaged: {damage} `paperhouse run` makes it again."
