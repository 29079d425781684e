"""OpenReview's notes (API v2), in the order of their ids."""

from datetime import UTC, datetime, time

from .client import Client
from .service import Page, Request, Service, json_reply


def fetch_page(client: Client, request: Request) -> Page:
    # An invitation's id has this mark, and a venue's has not.
    field = "invitation" if "/-/" in request.query else "content.venueid"
    parameters: dict[str, str | int] = {field: request.query, "sort": "id", "limit": request.size}
    if request.position:
        parameters["after"] = request.position
    if request.since:
        midnight = datetime.combine(request.since, time.min, UTC)
        parameters["mintcdate"] = int(midnight.timestamp() * 1000)
    headers = {"Authorization": f"Bearer {client.key}"} if client.key else None
    return client.get(parameters, _parse, headers)


def _parse(content: bytes) -> Page:
    with json_reply(content) as reply:
        papers = {
            note["id"]: datetime.fromtimestamp((note.get("tcdate") or 0) / 1000, UTC).date()
            for note in reply["notes"]
        }
        return Page(content, papers, next(reversed(papers), None))


OPENREVIEW = Service(
    base_url="https://api2.openreview.net",
    path="/notes",
    fetch_page=fetch_page,
    suffix=".json",
    page_size=1_000,
    pause_seconds=1,
    first_days=None,
    look_back_days=0,
    key_variable="OPENREVIEW_TOKEN",
)
