"""One paper, and all that is known of it."""

from dataclasses import dataclass

from ...transforms.arrays import Indices
from ..snapshots import Row, Snapshot
from .index import WordIndex, best, blend, has_encoder, vector_index
from .listing import docs_of, headings
from .result_tables import ShownPanel, read_panels

SIMILAR_PAPERS = 5


@dataclass(frozen=True)
class PaperDetails:
    """Each has the rows of `sql/web/paper_<name>.sql`; `similar` are `headings`."""

    paper: Row
    about: Row
    sentences: list[Row]
    mentions: list[Row]
    claims: list[Row]
    links: list[Row]
    sources: list[Row]
    revisions: list[Row]
    similar: list[Row]
    panels: list[ShownPanel]


def look_up_paper(data: Snapshot, reference: str) -> Row | None:
    """By its id, a retired id, its arXiv id or its DOI, which may be written as a link."""
    docs = docs_of(data, [reference])
    if not len(docs) and (named := data.row("filters/reference", reference=reference)):
        docs = docs_of(data, [named["paper_id"]])
    if not len(docs):
        return None
    paper = data.rows("paper", doc=int(docs[0]))[0] | headings(data, docs)[0]
    text = data.row("abstracts", hashes=[paper["abstract_hash"]])
    return paper | {"abstract": text and text["abstract"]}


def read_paper(data: Snapshot, reference: str) -> PaperDetails | None:
    paper = look_up_paper(data, reference)
    if not paper:
        return None
    paper_id, doc = paper["paper_id"], paper["doc_id"]
    sources = data.rows("paper_sources", paper=paper_id)
    is_revised = len({source["text_key"] for source in sources}) > 1
    return PaperDetails(
        paper=paper,
        about=data.rows("paper_about", doc=doc)[0],
        sentences=data.rows("paper_sentences", doc=doc),
        mentions=data.rows("paper_mentions", doc=doc),
        claims=data.rows("paper_claims", doc=doc),
        links=data.rows("paper_links", doc=doc),
        sources=sources,
        revisions=data.rows("paper_revisions", paper=paper_id) if is_revised else [],
        similar=headings(data, similar_papers(data, doc, SIMILAR_PAPERS)),
        panels=read_panels(data, doc),
    )


def similar_papers(data: Snapshot, doc: int, most: int) -> Indices:
    """As the macro of this name ranks them."""
    is_encoded = has_encoder(data)
    vector = vector_index(data, is_encoded).direction_of([doc])
    scores = blend(data, data.kept(WordIndex.read).terms_of(doc), vector, is_encoded)
    scores.is_scored[doc] = False
    return best(most, scores.is_scored, scores.score)
