"""One paper, with what was extracted marked in its abstract."""

from itertools import pairwise

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from ..marking import changed_words, mark_up
from ..snapshots import Row, Snapshot
from ..visit import CurrentVisit, found
from ..wording import segment

router = APIRouter()


@router.get("/papers/{reference:path}")
def paper(visit: CurrentVisit, reference: str) -> Response:
    data = visit.data
    paper = find_paper(data, reference)
    paper_id, doc = paper["paper_id"], paper["doc_id"]
    if paper_id != reference:
        return RedirectResponse(f"/papers/{segment(paper_id)}", 302)

    mentions = data.rows("paper_mentions", doc=doc)
    claims = data.rows("paper_claims", doc=doc)
    links = data.rows("paper_links", doc=doc)
    spans = [span for span in (*mentions, *claims, *links) if span["char_start"] is not None]
    sentences = data.rows("paper_sentences", doc=doc)
    sources = data.rows("paper_sources", paper=paper_id)
    is_revised = len({source["text_key"] for source in sources}) > 1
    revisions = data.rows("paper_revisions", paper=paper_id) if is_revised else []
    similar = [row["paper_id"] for row in data.rows("paper_similar", paper=paper_id)]
    return visit.render(
        "paper",
        paper=paper,
        passages=mark_up(paper["abstract"] or "", sentences, spans),
        mentions=mentions,
        claims=claims,
        links=links,
        about=data.row("paper_about", doc=doc),
        sources=sources,
        revisions=[
            later | {"changes": changed_words(earlier["abstract"], later["abstract"])}
            for earlier, later in pairwise(revisions)
        ],
        similar=data.rows("paper_briefs", papers=similar),
    )


def find_paper(data: Snapshot, reference: str) -> Row:
    """By its id, a retired id, its arXiv id or its DOI."""
    key = data.row("paper_key", reference=reference)
    paper = data.row("paper", paper=key["paper_id"]) if key else None
    return found(paper, f"No paper has the id, arXiv id or DOI “{reference}”.")
