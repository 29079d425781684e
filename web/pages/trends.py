"""What is rising and falling."""

from typing import Literal

from fastapi import APIRouter, HTTPException
from fastapi.responses import HTMLResponse

from ..charts import Chart, Series, column
from ..snapshots import Row, Snapshot
from ..visit import CurrentVisit

router = APIRouter()

MOVERS_SHOWN = 15
TOPIC_COLOURS = ("blue", "orange", "teal", "purple", "pink")
Subject = Literal["term", "dataset", "method"]


@router.get("/trends")
def trends(
    visit: CurrentVisit, of: Subject = "term", baseline: str = "", target: str = ""
) -> HTMLResponse:
    baseline, target = baseline.strip(), target.strip()
    if bool(baseline) != bool(target):
        raise HTTPException(400, "A comparison needs both sides, such as 2025 and 2026.")
    lifts = _lifts(visit.data, of, baseline, target)
    movers = {
        trend: [row for row in lifts if row["trend"] == trend and row["type"] == of][:MOVERS_SHOWN]
        for trend in ("rising", "falling")
    }
    common = visit.data.remembered("most_used", type=of)
    papers = Series("Papers", "bar", "blue", column(common, "papers"))
    return visit.render(
        "trends",
        of=of,
        compared=lifts[0] if lifts else None,
        baseline=baseline,
        target=target,
        movers={trend: (rows, _lift_chart(trend, rows)) for trend, rows in movers.items()},
        most_used=Chart("In the most papers", "names", column(common, "name"), [papers]),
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


def _lifts(data: Snapshot, of: Subject, baseline: str, target: str) -> list[Row]:
    subject = "terms" if of == "term" else "entities"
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
        for topic, colour in zip(topics, TOPIC_COLOURS, strict=False)
    ]
    return Chart(
        title, "periods", column(months, "period"), series, ",.1~f", notes=column(months, "caveat")
    )
