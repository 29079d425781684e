"""`paperhouse status`."""

from ..warehouse.home import Home
from .options import HomeOption


def status(home: HomeOption = None) -> None:
    """Show the last run and what is pending."""
    from ..warehouse.history import read_runs
    from ..warehouse.pending import pending_work
    from ..warehouse.settings import load_settings

    located = Home.locate(home)
    for run in read_runs(located)[-1:]:
        print(f"Last run: {run.status}, started {run.started_at}. {run.message or ''}")
    print(*pending_work(located, load_settings(located)), sep="\n")
