"""arXiv's query API: Atom pages, oldest submission first."""

from datetime import datetime
from xml.etree.ElementTree import Element, tostring

from .client import Client
from .errors import BadRequestError, PassingFaultError
from .service import Page, Paper, Request, Service, fingerprint, xml_reply

ATOM = "http://www.w3.org/2005/Atom"
# The server fails on pages that come near its 10,000th result, though the manual promises 30,000.
MOST_PER_QUERY = 8_000
MINUTE = "%Y%m%d%H%M"


def fetch_page(client: Client, request: Request) -> Page:
    first_minute, start = request.position or (f"{request.since:%Y%m%d}0000", 0)
    parameters = {
        "search_query": f"({request.query}) AND submittedDate:[{first_minute} TO 209912312359]",
        "sortBy": "submittedDate",
        "sortOrder": "ascending",
        "start": start,
        "max_results": min(request.size, MOST_PER_QUERY - start),
    }

    def parse(content: bytes) -> Page:
        with xml_reply(content) as feed:
            entries = feed.findall("{*}entry")
            papers = {entry.findtext("{*}id", ""): _paper(entry) for entry in entries}
            total = int(feed.findtext("{*}totalResults", ""))
        if not entries and (total > start or (request.position and not total)):
            raise PassingFaultError("sent an empty page in mid-query")
        end = start + len(entries)
        if end >= total:
            return Page(papers, None)
        if end < MOST_PER_QUERY:
            return Page(papers, (first_minute, end))
        # The query is used up, and a new one takes over from its last minute.
        return Page(papers, (max(map(_submitted, entries)).strftime(MINUTE), 0))

    return client.request(f"{client.base_url}/api/query", parse, params=parameters)


def _paper(entry: Element) -> Paper:
    if "/api/errors" in entry.findtext("{*}id", ""):
        reason = entry.findtext("{*}summary", "").strip()
        raise BadRequestError(f"arXiv does not accept the query: {reason}.")
    words = "".join(entry.itertext()).split()
    return Paper(_submitted(entry).date(), fingerprint(words), entry)


def _submitted(entry: Element) -> datetime:
    return datetime.fromisoformat(entry.findtext("{*}published", ""))


def _as_feed(entries: list[Element]) -> str:
    feed = Element(f"{{{ATOM}}}feed")
    feed.extend(entries)
    return tostring(feed, encoding="unicode", xml_declaration=True)


ARXIV = Service(
    base_url="https://export.arxiv.org",
    fetch_page=fetch_page,
    serialise=_as_feed,
    suffix=".xml",
    # Half of what arXiv allows, since its largest pages are slow.
    page_size=1_000,
    pause_seconds=3,
    first_days=30,
    # Moderation takes up to four days, sometimes longer, and holidays delay the announcement.
    look_back_days=14,
    lists_oldest_first=True,
    throttles_with=(406,),
)
