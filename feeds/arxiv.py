"""arXiv's query API: Atom pages, oldest submission first."""

from datetime import datetime
from xml.etree.ElementTree import ParseError

from defusedxml import ElementTree

from .client import BadRequestError, Client, PassingFaultError
from .service import Page, Request, Service

NAMESPACES = {"": "http://www.w3.org/2005/Atom", "search": "http://a9.com/-/spec/opensearch/1.1/"}
MOST_PER_QUERY = 30_000
MINUTE = "%Y%m%d%H%M"


def fetch_page(client: Client, request: Request) -> Page:
    first_minute, start = request.position or (f"{request.since:%Y%m%d}0000", 0)
    parameters: dict[str, str | int] = {
        "search_query": f"({request.query}) AND submittedDate:[{first_minute} TO 209912312359]",
        "sortBy": "submittedDate",
        "sortOrder": "ascending",
        "start": start,
        "max_results": min(request.size, MOST_PER_QUERY - start),
    }

    def parse(content: bytes) -> Page:
        total, submitted = _read(content)
        if not submitted and (total > start or request.position):
            raise PassingFaultError("sent an empty page in mid-query")
        end = start + len(submitted)
        if end >= total:
            following = None
        elif end < MOST_PER_QUERY:
            following = (first_minute, end)
        else:
            # The query is used up, and a new one takes over from its last minute.
            following = (max(submitted.values()).strftime(MINUTE), 0)
        return Page(content, {key: at.date() for key, at in submitted.items()}, following)

    return client.get(parameters, parse)


def _read(content: bytes) -> tuple[int, dict[str, datetime]]:
    """The query's total, and when each of the page's papers was submitted."""
    submitted = {}
    try:
        feed = ElementTree.fromstring(content)
        for entry in feed.iterfind("entry", NAMESPACES):
            address = entry.findtext("id", "", NAMESPACES)
            # arXiv reports a bad query as a feed with one entry.
            if "/api/errors" in address:
                summary = entry.findtext("summary", "", NAMESPACES).strip()
                raise BadRequestError(f"arXiv does not accept the query: {summary}.")
            submitted[address] = datetime.fromisoformat(entry.findtext("published", "", NAMESPACES))
        return int(feed.findtext("search:totalResults", "", NAMESPACES)), submitted
    except (ParseError, ValueError) as error:
        raise PassingFaultError(f"sent no Atom feed ({error})") from None


ARXIV = Service(
    base_url="https://export.arxiv.org",
    path="/api/query",
    fetch_page=fetch_page,
    suffix=".xml",
    # Half of what arXiv allows, since its largest pages are slow.
    page_size=1_000,
    pause_seconds=3,
    first_days=30,
    look_back_days=3,
)
