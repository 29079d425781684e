"""OpenAlex's works, by cursor."""

import re
from datetime import date

from .client import Client
from .service import Page, Request, Service, json_reply

# "topics.id:T10181" is a filter, and "Attention: a survey" is words to search for.
FILTER = re.compile(r"[a-z_.]+:\S")


def fetch_page(client: Client, request: Request) -> Page:
    # The date on which a work was added would be exact, but only a paid plan may filter by it.
    dates = f"from_publication_date:{request.since}"
    parameters: dict[str, str | int] = {"cursor": request.position or "*", "per_page": request.size}
    if FILTER.match(request.query):
        parameters["filter"] = f"{request.query},{dates}"
    else:
        parameters |= {"search": request.query, "filter": dates}
    if client.key:
        parameters["api_key"] = client.key
    return client.get(parameters, _parse)


def _parse(content: bytes) -> Page:
    with json_reply(content) as reply:
        papers = {
            work["id"]: date.fromisoformat(work.get("publication_date") or str(date.min))
            for work in reply["results"]
        }
        return Page(content, papers, reply["meta"].get("next_cursor") if papers else None)


OPENALEX = Service(
    base_url="https://api.openalex.org",
    path="/works",
    fetch_page=fetch_page,
    suffix=".json",
    page_size=100,
    pause_seconds=0.1,
    first_days=30,
    look_back_days=14,
    key_variable="OPENALEX_API_KEY",
)
