"""`paperhouse fetch`."""

from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from ..home.errors import PaperhouseError
from ..home.layout import Home
from .options import HomeOption

if TYPE_CHECKING:
    from ..feeds.search import FetchResult


class ServiceName(StrEnum):
    ARXIV = "arxiv"
    OPENREVIEW = "openreview"
    OPENALEX = "openalex"


def fetch(
    service: Annotated[
        ServiceName | None, typer.Argument(help="With none, every feed in paperhouse.toml.")
    ] = None,
    query: Annotated[
        str | None,
        typer.Argument(help="An arXiv query, an OpenReview venue, or OpenAlex words or filter."),
    ] = None,
    home: HomeOption = None,
    feed: Annotated[str | None, typer.Option(help="The feed; else the service's name.")] = None,
    since: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%d"], help="The first day; else 30 days ago, or a whole venue."
        ),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=1, help="Stop at this many new papers; the next fetch goes on."),
    ] = None,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="A mirror or proxy of the service.")
    ] = None,
    restart: Annotated[
        bool, typer.Option("--restart", help="Ask for everything again, not only what is new.")
    ] = False,
    no_load: Annotated[
        bool, typer.Option("--no-load", help="Leave the papers in the inbox.")
    ] = False,
) -> None:
    """Fetch new papers from arXiv, OpenReview or OpenAlex, and load them.

    Exits as `run` does, and with 1 if a feed could not be fetched to its end.
    OpenReview needs OPENREVIEW_USERNAME and OPENREVIEW_PASSWORD in the environment, and OpenAlex
    allows little without OPENALEX_API_KEY.

    \b
      paperhouse fetch arxiv cat:cs.CL
      paperhouse fetch openreview ICLR.cc/2025/Conference
      paperhouse fetch openalex "protein folding" --since 2026-01-01 --limit 500
    """
    from ..alerts.sending import send_alerts
    from ..feeds.fetching import fetch_feeds, fetched_feeds
    from ..home.settings import FeedSettings, load_settings
    from .launching import launching, summarise

    located = Home.locate(home)
    settings = load_settings(located)
    if base_url and not base_url.startswith(("http://", "https://")):
        raise typer.BadParameter("It must start with http:// or https://.", param_hint="--base-url")
    if service and query and query.strip():
        feeds = {feed or service.value: FeedSettings(service=service.value, query=query)}
    else:
        feeds = {
            name: each
            for name, each in fetched_feeds(settings).items()
            if feed in (None, name) and service in (None, each.service)
        }
    if not feeds:
        raise typer.BadParameter(
            "Say what to fetch, as in `paperhouse fetch arxiv cat:cs.CL`."
            f" No such feed is declared in {located.settings_file}."
        )
    options = {"since": since and since.date(), "limit": limit, "base_url": base_url}
    given = {name: value for name, value in options.items() if value}
    feeds = {name: each.model_copy(update=given) for name, each in feeds.items()}

    outcome = None
    with launching(located, None, verbose=False) as launcher:
        launcher.progress.step("fetch")
        say = launcher.progress.say
        fetch_results = fetch_feeds(
            located, feeds, settings.schedule.timezone, restart=restart, say=say
        )
        for fetched in fetch_results:
            say(_summary(fetched))
        files = [file for fetched in fetch_results for file in fetched.files]
        if not no_load and (files or located.warehouse.exists()):
            outcome = launcher.run(files)
        elif fault := send_alerts(located):
            say(fault)
    try:
        if outcome:
            summarise(outcome, home)
    finally:
        if failed := [fetched.feed for fetched in fetch_results if fetched.error]:
            raise PaperhouseError(f"The fetch of {', '.join(failed)} did not finish.")


def _summary(fetched: "FetchResult") -> str:
    from ..transforms.plurals import count
    from .rows import printable

    changed = f" and {count(fetched.changed, 'changed paper')}" if fetched.changed else ""
    saved = f"{count(fetched.papers, 'new paper')}{changed} in {count(len(fetched.files), 'file')}"
    text = f"{fetched.feed}: {saved if fetched.files else 'no new papers'}."
    if fetched.error:
        return printable(f"{text} {fetched.error} The next fetch resumes from here.")
    return text if fetched.is_complete else f"{text} The limit is reached; the next fetch goes on."
