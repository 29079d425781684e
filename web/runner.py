"""Start runs for the UI, in a process of their own, so that it needs neither Dagster nor GX."""

import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Lock, Thread

from ..home.history import STOPPED, now

# Someone who works through the review queue decides several items in a row.
GATHERING_SECONDS = 2
# With 3, the run has published, though a file needs attention.
PUBLISHED_EXIT_CODES = (0, 3)


@dataclass(frozen=True)
class Failure:
    message: str
    at: str = field(default_factory=now)


class Runner:
    """Commands run one at a time. Equal requests that come meanwhile are served by one more."""

    def __init__(self, program: Sequence[str], options: Sequence[str] = ()) -> None:
        self._program, self._options = program, options
        self._lock = Lock()
        self._waiting: list[tuple[str, ...]] = []
        self.is_busy = False
        self.failure: Failure | None = None

    def request(self, *command: str) -> None:
        """Ask for a command of the CLI; with none, for `run`."""
        command = command or ("run",)
        with self._lock:
            if command not in self._waiting:
                self._waiting.append(command)
            if not self.is_busy:
                self.is_busy, self.failure = True, None
                Thread(target=self._work, name="paperhouse-run", daemon=True).start()

    def _work(self) -> None:
        while command := self._take_request():
            self.failure = self._execute(command) or self.failure

    def _take_request(self) -> tuple[str, ...] | None:
        if self._waiting:
            time.sleep(GATHERING_SECONDS)
        with self._lock:
            self.is_busy = bool(self._waiting)
            return self._waiting.pop(0) if self._waiting else None

    def _execute(self, command: tuple[str, ...]) -> Failure | None:
        try:
            ended = subprocess.run(
                [*self._program, *command, *self._options],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                errors="replace",
            )
        except OSError as error:
            return Failure(f"It could not be started: {error}.")
        if ended.returncode in PUBLISHED_EXIT_CODES:
            return None
        # The CLI's own message, or else the end of a traceback.
        cause = f"\n{ended.stderr}".partition("\nError: ")[2]
        last_line = ended.stderr.strip().rpartition("\n")[2] if ended.returncode > 0 else ""
        return Failure(cause.strip() or last_line or STOPPED)
