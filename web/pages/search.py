"""Find papers by meaning, words and filters, and take the result away."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse

from ..downloads import PaperFormat, download_papers
from ..excerpts import QueryWords
from ..paging import ListPage, PageNumber
from ..queries.entities import entities_called, look_up_entity
from ..queries.periods import PeriodError
from ..queries.search import Search, find_papers
from ..queries.tasks import read_tasks, tasks_called
from ..snapshots import Snapshot
from ..visit import CurrentVisit

router = APIRouter()

PAPERS_PER_PAGE, TASKS_OFFERED = 20, 200


class SearchForm(Search):
    page: PageNumber = 1


@router.get("/papers")
def search(visit: CurrentVisit, search: Annotated[SearchForm, Query()]) -> HTMLResponse:
    data = visit.data
    form = {
        "search": search,
        "choices": data.remembered("search_choices")[0],
        "tasks": _task_options(data, search.task),
        "entity": look_up_entity(data, search.entity) if search.entity else None,
    }
    try:
        found = find_papers(data, search)
    except PeriodError as error:
        return visit.render("search", 400, fault=str(error), **form)
    papers = found.papers((search.page - 1) * PAPERS_PER_PAGE, PAPERS_PER_PAGE)
    return visit.render(
        "search",
        fault=None,
        page=ListPage(papers, search.page, PAPERS_PER_PAGE, found.total),
        looser=found.looser,
        words=QueryWords.of(f"{search.q} {search.term}"),
        named_tasks=tasks_called(data, search.q) if search.q else [],
        named=entities_called(data, search.q) if search.q else [],
        **form,
    )


@router.get("/papers.{file_format}")
def export(
    visit: CurrentVisit, file_format: PaperFormat, search: Annotated[Search, Query()]
) -> Response:
    return download_papers(visit.data, find_papers(visit.data, search).paper_ids(), file_format)


def _task_options(data: Snapshot, chosen: str) -> dict[str, str]:
    tasks = [each for each in data.kept(read_tasks).values() if each["papers_with_subtasks"]]
    offered = [*tasks[:TASKS_OFFERED], *(each for each in tasks if each["task_id"] == chosen)]
    offered.sort(key=lambda each: each["name"].casefold())
    return {"": "Any"} | {each["task_id"]: each["name"] for each in offered}
