"""Start and stop Dagster's processes for a home, through a keeper process that leads their group.

The keeper stops them when its standard input closes, which it does however its parent ends.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from logging.handlers import RotatingFileHandler
from typing import IO

from filelock import FileLock, Timeout

from ..home.creation import create_home
from ..home.errors import PaperhouseError
from ..home.layout import Home

LOG_NAME = "dagster.log"
LARGEST_LOG_BYTES = 5_000_000
SECONDS_TO_STOP = 8


@contextmanager
def scheduling(home: Home, port: int) -> Iterator["subprocess.Popen[bytes]"]:
    """Run the daemon, and Dagster's UI at this port. Yields the keeper at once."""
    create_home(home)
    lock = FileLock(home.root / ".scheduler.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise PaperhouseError(
            f"Another `paperhouse serve` is scheduling {home.root}."
            " Stop it, or add --no-scheduler to serve only the web UI."
        ) from None
    try:
        # Opened first, since Dagster would stall on a pipe that nobody reads.
        log = open_log(home)
        keeper = _start_keeper(home, port)
        assert keeper.stdin and keeper.stdout
        copier = threading.Thread(target=copy_to_log, args=(keeper.stdout, log), daemon=True)
        copier.start()
        try:
            yield keeper
        finally:
            keeper.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                keeper.wait(SECONDS_TO_STOP)
            signal_group(keeper.pid, kill=True)
            keeper.wait()
            copier.join(SECONDS_TO_STOP)
    finally:
        lock.release()


def signal_group(leader: int, *, kill: bool) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True)
        else:
            os.killpg(leader, signal.SIGKILL if kill else signal.SIGTERM)


def open_log(home: Home) -> logging.Handler:
    home.log.parent.mkdir(exist_ok=True)
    return RotatingFileHandler(
        home.log.with_name(LOG_NAME), maxBytes=LARGEST_LOG_BYTES, backupCount=1, encoding="utf-8"
    )


def copy_to_log(output: IO[bytes], log: logging.Handler) -> None:
    with output, closing(log):
        for line in output:
            log.handle(logging.makeLogRecord({"msg": line.decode(errors="replace").rstrip()}))


def _start_keeper(home: Home, port: int) -> "subprocess.Popen[bytes]":
    home.dagster.mkdir(exist_ok=True)
    return subprocess.Popen(
        [sys.executable, "-m", "paperhouse.orchestration.keeper", str(port)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=home.dagster,
        env=os.environ | {"PAPERHOUSE_HOME": str(home.root), "DAGSTER_HOME": str(home.dagster)},
        start_new_session=True,
    )
