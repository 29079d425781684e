"""One paper, with what was extracted marked in its abstract."""

from itertools import pairwise
from urllib.parse import urlsplit

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from ..marking import changed_words, mark_up, repeated_names
from ..queries.papers import look_up_paper, read_paper
from ..snapshots import Row, Snapshot
from ..visit import CurrentVisit, Visit, found
from ..wording import segment

router = APIRouter()

UNKNOWN = "No paper has the id, arXiv id or DOI “{}”."


@router.get("/papers/{reference:path}")
def paper(visit: CurrentVisit, reference: str) -> Response:
    details = found(visit.data.kept(read_paper, reference), UNKNOWN.format(reference))
    paper_id, abstract = details.paper["paper_id"], details.paper["abstract"] or ""
    if paper_id != reference:
        return RedirectResponse(f"/papers/{segment(paper_id)}", 302)

    extracted = (*details.mentions, *details.claims, *details.links)
    spans = [span for span in extracted if span["char_start"] is not None]
    spans += repeated_names(abstract, details.mentions, spans)
    revisions = [
        later | {"changes": changed_words(earlier["abstract"], later["abstract"])}
        for earlier, later in pairwise(details.revisions)
    ]
    return visit.render(
        "paper",
        passages=mark_up(abstract, details.sentences, spans),
        last_search=_last_search(visit),
        **vars(details) | {"revisions": revisions},
    )


def find_paper(data: Snapshot, reference: str) -> Row:
    return found(look_up_paper(data, reference), UNKNOWN.format(reference))


def _last_search(visit: Visit) -> str:
    """The parameters of the list that led here, if one did."""
    try:
        before = urlsplit(visit.request.headers.get("referer", ""))
    except ValueError:
        return ""
    return before.query if before.path == "/papers" else ""
