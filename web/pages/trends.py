"""What is rising and falling."""

from typing import Literal, get_args
from urllib.parse import urlencode

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from ..charts import LINE_COLOURS, Chart, Series, column
from ..queries.conferences import find_editions
from ..queries.movers import clearest
from ..queries.periods import PeriodError, is_period, read_period
from ..queries.search import Outcome
from ..queries.usage import find_subject
from ..snapshots import Row, Snapshot
from ..visit import CurrentVisit

router = APIRouter()

MOVERS_SHOWN, TOPICS_CHARTED = 15, 5
Mover = Literal["term", "dataset", "method", "task"]


@router.get("/trends")
def trends(
    visit: CurrentVisit, of: Mover = "term", baseline: str = "", target: str = ""
) -> Response:
    data, sides = visit.data, [baseline.strip(), target.strip()]
    if all(_is_subject(data, side) for side in sides):
        return RedirectResponse(f"/trends/compare?{urlencode({'name': sides}, doseq=True)}", 302)
    most_used = data.remembered("most_used", type=of)
    values = {"of": of, "baseline": sides[0], "target": sides[1], "most_used": most_used}
    try:
        lifts = _lifts(data, of, *_read_sides(sides))
    except PeriodError as error:
        return visit.render("trends", 400, fault=str(error), compared=None, **values)
    movers = {trend: clearest(lifts, of, trend, MOVERS_SHOWN) for trend in ("rising", "falling")}
    return visit.render(
        "trends",
        fault=None,
        compared=lifts[0] if lifts else None,
        movers={trend: (rows, _lift_chart(trend, rows)) for trend, rows in movers.items()},
        **values,
    )


@router.get("/trends/topics")
def topics(visit: CurrentVisit) -> HTMLResponse:
    topics = visit.data.remembered("topic_trends")
    moved = sorted((row for row in topics if row["change"]), key=lambda row: -row["change"])
    rising = [row for row in moved if row["change"] > 0]
    falling = [row for row in reversed(moved) if row["change"] < 0]
    largest = topics[:MOVERS_SHOWN]
    papers = Series("Papers", "bar", "blue", column(largest, "papers"))
    charts = [
        _topic_chart(f"{trend} most, in papers per thousand", rows, visit.data)
        for trend, rows in (("Rising", rising), ("Falling", falling))
        if rows
    ]
    return visit.render(
        "topics",
        of="topic",
        topics=topics,
        has_trend=bool(charts),
        charts=charts or [Chart("The largest topics", "names", column(largest, "name"), [papers])],
    )


def _is_subject(data: Snapshot, side: str) -> bool:
    """Whoever types two methods into the boxes wants them on one chart."""
    if not side or any(map(is_period, side.split())) or is_period(side):
        return False
    words = f"{side.casefold()} "
    if any(words.startswith(f"{each['venue'].casefold()} ") for each in find_editions(data)):
        return False
    return words.strip() not in get_args(Outcome) and data.kept(find_subject, side).count > 0


def _read_sides(sides: list[str]) -> list[str]:
    if any(sides) and not all(sides):
        raise PeriodError("A comparison needs both sides, such as 2025 and 2026.")
    return [read_period(side) if is_period(side) else side for side in sides]


def _lifts(data: Snapshot, of: Mover, baseline: str, target: str) -> list[Row]:
    subject = {"term": "terms", "task": "tasks"}.get(of, "entities")
    if baseline:
        return data.remembered(f"compared_{subject}", baseline=baseline, target=target)
    return data.remembered(f"trending_{subject}")


def _lift_chart(trend: str, rows: list[Row]) -> Chart:
    colour = "teal" if trend == "rising" else "orange"
    lifts, lows, highs = (column(rows, name) for name in ("lift", "lift_low", "lift_high"))
    lift = Series("Lift", "dot", colour, lifts, lows, highs)
    return Chart(trend.capitalize(), "names", column(rows, "name"), [lift], ",.2~r", is_ratio=True)


def _topic_chart(title: str, topics: list[Row], data: Snapshot) -> Chart:
    months = [
        row for row in data.remembered("periods", per="month") if not row["has_too_little_data"]
    ]
    series = [
        Series(
            topic["name"], "line", colour, [topic["by_month"].get(m["period"], 0) for m in months]
        )
        for topic, colour in zip(topics[:TOPICS_CHARTED], LINE_COLOURS, strict=False)
    ]
    return Chart(
        title, "periods", column(months, "period"), series, ",.1~f", notes=column(months, "caveat")
    )
