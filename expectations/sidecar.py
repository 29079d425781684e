"""Great Expectations in a process of its own.

Its import takes seconds of pure Python, so only another process lets it overlap with Dagster's.
Requests and answers are pickles on the child's standard streams, and it ends with its parent.
"""

import gc
import logging
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .check import Check, Verdict
from .user_suites import BrokenSuiteError, UserCheck

if TYPE_CHECKING:
    import pyarrow as pa


class Sidecar:
    """Stands in for a `Validator`."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self.process, self._requests, self._answers = process, process.stdin, process.stdout

    def failing_rows(self, table: "pa.Table", checks: Sequence[Check]) -> dict[str, list[int]]:
        return self._ask("failing_rows", table, checks)

    def verdicts(self, table: "pa.Table", checks: Sequence[UserCheck]) -> dict[str, Verdict]:
        return self._ask("verdicts", table, checks)

    def _ask(self, *request: object) -> dict[str, Any]:
        try:
            pickle.dump(request, self._requests, pickle.HIGHEST_PROTOCOL)
            self._requests.flush()
            answer: dict[str, Any] | BrokenSuiteError = pickle.load(self._answers)
        except (BrokenPipeError, EOFError) as error:
            raise RuntimeError("The process that runs Great Expectations has ended") from error
        if isinstance(answer, BrokenSuiteError):
            raise answer
        return answer


# Not a context variable, since the threads that work on shards must see it.
running: list[Sidecar] = []


@contextmanager
def validating_aside(log: Path) -> Iterator[None]:
    """Start the process now, unless it runs, and have all validation meanwhile use it."""
    if not running:
        # -P keeps the user's working folder off the import path.
        command = [sys.executable, "-P", "-m", __name__]
        log.parent.mkdir(exist_ok=True)
        with log.open("ab") as errors:
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors
            )
        running.append(Sidecar(process))
    try:
        yield
    finally:
        stop()


def stop() -> None:
    """Give its memory back as soon as there is nothing left to validate."""
    while running:
        process = running.pop().process
        process.terminate()
        process.communicate()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    gc.disable()
    from .validator import Validator

    validator = Validator()
    gc.freeze()
    gc.enable()
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        method, *arguments = pickle.load(sys.stdin.buffer)
        try:
            pickle.dump(getattr(validator, method)(*arguments), answers)
        except BrokenSuiteError as error:
            pickle.dump(error, answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
