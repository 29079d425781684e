"""OpenAlex's works, by cursor."""

import json
import re
from datetime import date

from .client import Client
from .service import Page, Paper, Request, Service, fingerprint, json_reply

# "topics.id:T10181" is a filter, and "Attention: a survey" is words to search for.
FILTER = re.compile(r"[a-z_.]+:\S")
# OpenAlex takes any "?" for a wildcard, also one that ends a question.
QUESTION_MARK = re.compile(r"\?+(?![\w?])")
# Other fields, such as the count of citations, change all the time.
REVISED_FIELDS = ("title", "abstract_inverted_index", "doi", "publication_date")


def fetch_page(client: Client, request: Request) -> Page:
    # The date on which a work was added would be exact, but only a paid plan may filter by it.
    dates = f"from_publication_date:{request.since}"
    parameters = {"cursor": request.position or "*", "per_page": request.size}
    if FILTER.match(request.query):
        parameters["filter"] = f"{request.query},{dates}"
    else:
        parameters |= _search(request.query) | {"filter": dates}
    if key := client.secret("OPENALEX_API_KEY"):
        parameters["api_key"] = key
    return client.request(f"{client.base_url}/works", _parse, params=parameters)


def _search(words: str) -> dict[str, str]:
    """A plain `search` would match full texts too. Wildcards need the words unstemmed."""
    words = QUESTION_MARK.sub("", words)
    has_wildcard = "*" in words or "?" in words
    return {"search.title_and_abstract" + (".exact" if has_wildcard else ""): words}


def _parse(content: bytes) -> Page:
    with json_reply(content) as reply:
        papers = {
            work["id"]: Paper(
                date.fromisoformat(work.get("publication_date") or str(date.min)),
                fingerprint(*map(work.get, REVISED_FIELDS)),
                work,
            )
            for work in reply["results"]
        }
        return Page(papers, reply["meta"].get("next_cursor") if papers else None)


OPENALEX = Service(
    base_url="https://api.openalex.org",
    fetch_page=fetch_page,
    serialise=lambda works: json.dumps({"results": works}),
    suffix=".json",
    page_size=100,
    pause_seconds=0.1,
    first_days=30,
    look_back_days=14,
    throttles_with=(403,),
)
