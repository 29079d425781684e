"""`paperhouse digest`."""

import re
from datetime import date, datetime, timedelta
from typing import Annotated

import typer

from ..home.layout import Home
from .options import HomeOption
from .search import TopicOption


def digest(
    since: Annotated[
        str,
        typer.Option(metavar="DAY", help="2026-05-01, 2026-05, or days or weeks ago: 7d, 2w."),
    ] = "7d",
    topic: TopicOption = None,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="Papers to list per topic.")] = 10,
    top: Annotated[
        int | None,
        typer.Option(min=1, max=10**9, metavar="N", help="Only the N best, by what you liked."),
    ] = None,
    home: HomeOption = None,
) -> None:
    """Print the papers that arrived since a day, by topic, in Markdown.

    \b
      paperhouse digest --since 7d > this-week.md
      paperhouse digest --since 2026-05-01 --topic agents
      paperhouse digest --top 20
    """
    from ..reports.digest import write_digest
    from ..reports.lookups import find_topic
    from ..warehouse.access import open_published
    from .rows import printable

    first_day = _read_day(since)
    with open_published(located := Home.locate(home)) as db:
        topic_id = find_topic(db, topic) if topic else None
        if top is None:
            print(printable(write_digest(db, first_day, topic_id, limit)))
            return
        from ..reports.shortlist import write_shortlist
        from ..reports.taste import Marks

        marks = Marks.read(db, located)
        print(printable(write_shortlist(db, first_day, topic_id, top, marks)))
    if marks.unknown:
        listed = ", ".join(marks.unknown)
        typer.echo(printable(f"These marks in corrections.csv name no paper: {listed}."), err=True)


def _read_day(written: str) -> date:
    if ago := re.fullmatch(r"(\d{1,4}) ?(d|days?|w|weeks?)", written):
        days = int(ago[1]) * (7 if ago[2].startswith("w") else 1)
        return datetime.now().astimezone().date() - timedelta(days)
    is_month_or_year = re.fullmatch(r"\d{4}(-\d\d)?", written)
    try:
        return date.fromisoformat(f"{written}-01-01"[:10] if is_month_or_year else written)
    except ValueError:
        raise typer.BadParameter(
            f"{written!r} is not a day such as 2026-05-01, or a span such as 7d or 2w.",
            param_hint="--since",
        ) from None
