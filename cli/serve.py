"""`paperhouse serve`."""

import errno
import signal
import socket
import threading
from contextlib import ExitStack, suppress
from typing import Annotated

import typer

from ..home.errors import PaperhouseError
from ..home.layout import Home
from .options import HomeOption

HOST = "127.0.0.1"
WEB_PORT = 8000
DAGSTER_PORT = 3000


def serve(
    home: HomeOption = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The web UI's port; 0 takes a free one.")
    ] = WEB_PORT,
    dagster_port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"Dagster's port; else {DAGSTER_PORT}, or a free one."),
    ] = None,
    no_scheduler: Annotated[
        bool, typer.Option("--no-scheduler", help="Serve the web UI alone.")
    ] = False,
) -> None:
    """Serve the web UI on 127.0.0.1, watch the inbox, and run the schedule.

    Ctrl-C stops it all.

    \b
      paperhouse serve
      paperhouse serve --port 8080 --no-scheduler
    """
    import uvicorn

    from ..home.settings import load_settings
    from ..orchestration.scheduler import LOG_NAME, scheduling
    from ..web.app import create_app

    located = Home.locate(home)
    schedule = None if no_scheduler else load_settings(located).schedule
    with ExitStack() as running:
        listener = running.enter_context(_listen(port, "--port"))
        ui_port = _choose_dagster_port(dagster_port, port) if schedule else None
        dagster_url = f"http://{HOST}:{ui_port}" if ui_port else None
        config = uvicorn.Config(
            create_app(located, dagster_url), log_level="warning", timeout_graceful_shutdown=2
        )
        server = uvicorn.Server(config)

        def stop(*_: object) -> None:
            server.should_exit = True

        # uvicorn passes a signal on once it has stopped, and the default would skip the clean-up.
        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        keeper = running.enter_context(scheduling(located, ui_port)) if ui_port else None
        lines = [f"paperhouse  http://{HOST}:{listener.getsockname()[1]}"]
        if keeper and schedule:
            threading.Thread(target=lambda: stop(keeper.wait()), daemon=True).start()
            lines += [f"Dagster     {dagster_url}", f"Inbox       {located.inbox}"]
            lines += [f"Schedule    {schedule.cron} ({schedule.timezone})"] if schedule.cron else []
        print(*lines, "Press Ctrl-C to stop.", sep="\n", flush=True)

        server.run([listener])
        if keeper and keeper.returncode is not None:
            log = located.log.with_name(LOG_NAME)
            raise PaperhouseError(f"Dagster has stopped. The details are in {log}.")


def _choose_dagster_port(asked: int | None, web_port: int) -> int:
    if asked is None and web_port == WEB_PORT:
        with suppress(PaperhouseError):
            return _choose_dagster_port(DAGSTER_PORT, web_port)
    with _listen(asked or 0, "--dagster-port") as probe:
        return int(probe.getsockname()[1])


def _listen(port: int, option: str) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise PaperhouseError(f"Port {port} {cause}. Choose another with {option}.") from error
