"""What a call to run did, as its caller sees it."""

from dataclasses import dataclass, field

from ..home.history import Run
from ..home.layout import Home
from .access import open_published
from .statements import statement


@dataclass(frozen=True)
class FileOutcome:
    file_name: str
    status: str
    message: str | None
    loaded: int
    quarantined: int
    warned: int

    @property
    def needs_attention(self) -> bool:
        return self.status in ("refused", "held") or self.quarantined > self.loaded


@dataclass(frozen=True)
class Outcome:
    """`run` is None if nothing was pending. `notices` are the views and corrections not applied."""

    run: Run | None
    papers: int
    files: list[FileOutcome] = field(default_factory=list)
    notices: list[tuple[str, str]] = field(default_factory=list)
    papers_before: int = 0

    @property
    def exit_code(self) -> int:
        return 3 if any(file.needs_attention for file in self.files) else 0


def read_outcome(home: Home, run: Run | None, readings: range, papers_before: int) -> Outcome:
    """The published state of the files that these journal entries asked to read."""
    with open_published(home) as db:
        span = {"first": readings.start, "last": readings.stop - 1}
        files = db.execute(statement("status/file_outcomes"), span).fetchall()
        return Outcome(
            run=run,
            papers=len(db.table("core.papers")),
            files=[FileOutcome(*row) for row in files],
            notices=db.table("core.notices").fetchall(),
            papers_before=papers_before,
        )
