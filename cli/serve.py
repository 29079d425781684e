"""`paperhouse serve`."""

import errno
import os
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
    host: Annotated[
        str, typer.Option(help="The web UI's address; any but loopback needs PAPERHOUSE_PASSWORD.")
    ] = HOST,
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
    read_only: Annotated[
        bool, typer.Option("--read-only", help="Take no changes, and start no scheduler.")
    ] = False,
    public: Annotated[
        bool, typer.Option("--public", help="With --read-only: any address, and no password.")
    ] = False,
) -> None:
    """Serve the web UI and the API, watch the inbox, and run the schedule.

    With PAPERHOUSE_PASSWORD set, visitors must log in. Ctrl-C stops it all.

    \b
      paperhouse serve
      paperhouse serve --port 8080 --no-scheduler
      PAPERHOUSE_PASSWORD=... paperhouse serve --host 0.0.0.0
    """
    import uvicorn

    from ..home.settings import load_settings
    from ..orchestration.scheduler import LOG_NAME, scheduling
    from ..web.access import PASSWORD_VARIABLE, grant_access
    from ..web.app import create_app

    located = Home.locate(home)
    address = _resolve(host)
    # Runs and Dagster have no use for the password, so they do not inherit it.
    access = grant_access(address, os.environ.pop(PASSWORD_VARIABLE, ""), read_only, public)
    schedule = None if no_scheduler or read_only else load_settings(located).schedule
    with ExitStack() as running:
        listener = running.enter_context(_listen(address, port, "--port"))
        ui_port = _choose_dagster_port(dagster_port, port) if schedule else None
        dagster_url = f"http://{HOST}:{ui_port}" if ui_port else None
        config = uvicorn.Config(
            create_app(located, dagster_url, access),
            log_level="warning",
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)

        def stop(*_: object) -> None:
            server.should_exit = True

        # uvicorn passes a signal on once it has stopped, and the default would skip the clean-up.
        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        keeper = running.enter_context(scheduling(located, ui_port)) if ui_port else None
        shown = f"[{address}]" if ":" in address else address
        lines = [f"paperhouse  http://{shown}:{listener.getsockname()[1]}"]
        limits = ["with the password"] * bool(access.password) + ["read-only"] * read_only
        lines += [f"Access      {', '.join(limits)}"] if limits else []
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
    with _listen(HOST, asked or 0, "--dagster-port") as probe:
        return int(probe.getsockname()[1])


def _resolve(host: str) -> str:
    """The one IP address that is both judged and bound. Of a name with several, IPv4 goes first."""
    try:
        found = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise PaperhouseError(
            f"--host {host} is no IP address or known host name. Give a port with --port."
        ) from error
    return str(min(found, key=lambda each: each[0])[4][0])


def _listen(address: str, port: int, option: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family)
    except OSError as error:
        if error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
            raise PaperhouseError(f"{address} is no address of this machine.") from error
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise PaperhouseError(f"Port {port} {cause}. Choose another with {option}.") from error
