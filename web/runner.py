"""Start runs for the UI, in a process of their own, so that it needs neither Dagster nor GX."""

import subprocess
import sys
import time
from threading import Lock, Thread

# Someone who works through the review queue decides several items in a row.
GATHERING_SECONDS = 2


class Runner:
    """Requests that come during a run are all served by one more run."""

    def __init__(self, command: list[str]) -> None:
        self._command = command
        self._lock = Lock()
        self._is_wanted = False
        self.is_busy = False

    def request(self) -> None:
        with self._lock:
            self._is_wanted = True
            if not self.is_busy:
                self.is_busy = True
                Thread(target=self._work, name="paperhouse-run", daemon=True).start()

    def _work(self) -> None:
        while self._take_request():
            # A failed run records itself, and the overview shows it.
            try:
                subprocess.run(self._command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
            except OSError as error:
                print(f"A run could not be started: {error}", file=sys.stderr)

    def _take_request(self) -> bool:
        if self._is_wanted:
            time.sleep(GATHERING_SECONDS)
        with self._lock:
            self.is_busy, self._is_wanted = self._is_wanted, False
            return self.is_busy
