"""Methods, data sets, tasks and terms on one chart."""

import re
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from ..charts import LINE_COLOURS, Chart, Series, column
from ..queries.usage import Grain, find_subject, read_timeline
from ..visit import CurrentVisit

router = APIRouter()

BETWEEN_NAMES = re.compile(r",\s|;|\svs\.?\s")


@router.get("/trends/compare")
def compare(
    visit: CurrentVisit,
    name: Annotated[list[str], Query(default_factory=list)],
    per: Grain = "month",
) -> HTMLResponse:
    data = visit.data
    written = [each.strip() for given in name for each in BETWEEN_NAMES.split(given)]
    names = list(dict.fromkeys(filter(None, written)))
    found = (data.kept(find_subject, each) for each in names[: len(LINE_COLOURS)])
    subjects = list({subject.key: subject for subject in found}.values())
    timeline = data.kept(read_timeline, per)
    lines = [
        Series(subject.name, "line", colour, timeline.values(subject.papers))
        for subject, colour in zip(subjects, LINE_COLOURS, strict=False)
    ]
    chart = Chart(
        "Papers per thousand" if timeline.is_rate else "Papers",
        "periods",
        column(timeline.periods, "period"),
        lines,
        ",.1~f",
        notes=column(timeline.periods, "caveat"),
    )
    return visit.render(
        "comparison",
        of="comparison",
        per=per,
        subjects=subjects,
        timeline=timeline,
        chart=chart,
        left_out=names[len(LINE_COLOURS) :],
    )
