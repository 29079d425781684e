"""The process that keeps Dagster's code server, daemon and UI. It ends if one of them does."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress

from ..home.durable import write_atomically
from ..home.errors import PaperhouseError
from ..home.fetches import is_being_fetched
from ..home.layout import Home
from ..home.lock import is_being_written
from ..home.settings import ScheduleSettings, load_settings
from .scheduler import signal_group

HOST = "127.0.0.1"
SECONDS_TO_STOP = 5
SECONDS_BETWEEN_LOOKS = 0.5
# Dagster's programs are its public interface. They need not be on the PATH, as under pipx.
RUN_PROGRAM = """
import sys
from importlib.metadata import entry_points
del sys.argv[0]
sys.exit(entry_points(group="console_scripts")[sys.argv[0]].load()())
"""


class Keeper:
    def __init__(self, home: Home, ui_port: int) -> None:
        self._home = home
        self._ui_port = ui_port
        self._children: list[subprocess.Popen[bytes]] = []
        self._is_told_to_stop = threading.Event()

    def run(self) -> None:
        signal.signal(signal.SIGTERM, lambda *_: None)
        threading.Thread(target=self._await_end_of_input, daemon=True).start()
        try:
            while not self._is_told_to_stop.is_set() and self._serve_until_rescheduled():
                self._stop_children()
        finally:
            self._stop_children()

    def _await_end_of_input(self) -> None:
        while os.read(sys.stdin.fileno(), 1024):
            pass
        self._is_told_to_stop.set()

    def _serve_until_rescheduled(self) -> bool:
        """True if the schedule has changed, which Dagster reads only when it loads the code."""
        schedule = self._schedule() or ScheduleSettings()
        with socket.create_server((HOST, 0)) as probe:
            code_port = probe.getsockname()[1]
        # One code server for both: left to themselves, each would import GX anew every minute.
        module = "paperhouse.orchestration.definitions"
        self._start("dagster", "api", "grpc", "-h", HOST, "-p", str(code_port), "-m", module)
        while not _is_listening(code_port):
            if not self._goes_on():
                return False
        self._prepare_instance(code_port)
        self._start("dagster-daemon", "run", "-w", "workspace.yaml")
        self._start(
            "dagster-webserver", "-w", "workspace.yaml", "-h", HOST, "-p", str(self._ui_port)
        )
        while self._goes_on():
            has_changed = self._schedule() not in (schedule, None)
            if has_changed and not (is_being_written(self._home) or is_being_fetched(self._home)):
                return True
        return False

    def _prepare_instance(self, code_port: int) -> None:
        server = {"host": HOST, "port": code_port, "location_name": "paperhouse"}
        workspace = json.dumps({"load_from": [{"grpc_server": server}]})
        write_atomically(self._home.dagster / "workspace.yaml", workspace)
        # Here, or the daemon and the UI would race to create Dagster's tables.
        from .instance import open_instance

        open_instance(self._home).dispose()

    def _schedule(self) -> ScheduleSettings | None:
        with suppress(PaperhouseError, OSError):
            return load_settings(self._home).schedule
        return None

    def _start(self, program: str, *arguments: str) -> None:
        command = [sys.executable, "-c", RUN_PROGRAM, program, *arguments, "--log-level", "warning"]
        self._children.append(subprocess.Popen(command, stdin=subprocess.DEVNULL))

    def _goes_on(self) -> bool:
        is_told = self._is_told_to_stop.wait(SECONDS_BETWEEN_LOOKS)
        return not is_told and all(child.poll() is None for child in self._children)

    def _stop_children(self) -> None:
        # The whole group, which takes in the runs that the code server has started.
        signal_group(os.getpid(), kill=False)
        deadline = time.monotonic() + SECONDS_TO_STOP
        while self._children:
            child = self._children.pop()
            with suppress(subprocess.TimeoutExpired):
                child.wait(max(0, deadline - time.monotonic()))
            child.kill()
            child.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


if __name__ == "__main__":
    Keeper(Home.locate(), int(sys.argv[1])).run()
    signal_group(os.getpid(), kill=True)
