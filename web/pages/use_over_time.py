"""The chart on the page of a method, a data set or a task."""

from dataclasses import dataclass

from ...transforms.arrays import Flags
from ..charts import Chart, Series, column
from ..queries.usage import Grain, read_timeline
from ..snapshots import Snapshot


@dataclass(frozen=True)
class Use:
    chart: Chart
    per: Grain
    charted: int
    left_out: int


def use_over_time(data: Snapshot, papers: Flags, per: Grain | None, title: str) -> Use:
    per = per or ("month" if any(data.kept(read_timeline, "month").counts(papers)) else "year")
    timeline = data.kept(read_timeline, per)
    points = list(zip(timeline.values(papers), timeline.periods, strict=True))

    def values(is_unfinished: bool) -> list[float | None]:
        return [value if each["is_unfinished"] == is_unfinished else None for value, each in points]

    chart = Chart(
        f"{title}, per thousand" if timeline.is_rate else title,
        "periods",
        column(timeline.periods, "period"),
        [
            Series(f"Whole {per}", "bar", "blue", values(False)),
            Series(f"Unfinished {per}", "bar", "blue", values(True), is_hatched=True),
        ],
        ",.1~f",
        notes=column(timeline.periods, "caveat"),
    )
    charted = sum(timeline.counts(papers))
    return Use(chart, per, charted, int(papers.sum()) - charted)
