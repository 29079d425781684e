"""OpenReview's notes with their reviews and decisions, in the order of their ids."""

import json
import os
from contextlib import suppress
from datetime import UTC, datetime, time
from typing import Any

from .client import Client
from .errors import BadRequestError, DeniedError, FetchError
from .service import Page, Paper, Request, Service, fingerprint, json_reply

API_V2 = "https://api2.openreview.net"
# It holds most venues from before 2024, and takes the same token.
API_V1 = "https://api.openreview.net"
USERNAME, PASSWORD, TOKEN = "OPENREVIEW_USERNAME", "OPENREVIEW_PASSWORD", "OPENREVIEW_TOKEN"

Parameters = dict[str, str | int]


def fetch_page(client: Client, request: Request) -> Page:
    """A position is the number of the place that has the venue, and the last note's id."""
    places = _places(client.base_url, request.query)
    parameters: Parameters = {"details": "replies", "sort": "id", "limit": request.size}
    if request.since:
        midnight = datetime.combine(request.since, time.min, UTC)
        parameters["mintcdate"] = int(midnight.timestamp() * 1000)
    numbers = range(len(places))
    if request.position:
        number, parameters["after"] = request.position
        numbers = range(number, number + 1)
    for number in numbers:
        api, selection = places[number]
        if papers := _notes(client, api, selection | parameters):
            return Page(papers, (number, next(reversed(papers))))
    if request.position or (
        request.since and any(_notes(client, api, each | {"limit": 1}) for api, each in places)
    ):
        return Page({}, None)
    raise FetchError(
        f"OpenReview lists no papers under {request.query}. A venue's id follows `group?id=` in its"
        " page's address, as in ICLR.cc/2025/Conference. Until its decisions are out, add"
        " /-/Submission to it."
    )


def _places(base_url: str, query: str) -> list[tuple[str, Parameters]]:
    """Where the papers may be, most likely first. Either API answers for the other's with none."""
    apis = [API_V2, API_V1] if base_url == API_V2 else [base_url]
    # An invitation's id has this mark, and a venue's has not.
    if "/-/" in query:
        return [(api, {"invitation": query}) for api in apis]
    venue: Parameters = {"content.venueid": query}
    # The notes of older venues name no venue.
    blind: Parameters = {"invitation": f"{query}/-/Blind_Submission"}
    return [*((api, venue) for api in apis), (apis[-1], blind)]


def _notes(client: Client, api: str, parameters: Parameters) -> dict[str, Paper]:
    def ask() -> dict[str, Paper]:
        return client.request(f"{api}/notes", _parse, params=parameters)

    if not (os.environ.get(USERNAME) and os.environ.get(PASSWORD)):
        client.token = client.conceal(client.secret(TOKEN).removeprefix("Bearer "))
        try:
            return ask()
        except DeniedError as error:
            cause = f"{TOKEN} may have expired" if client.token else "OpenReview needs a login"
            raise FetchError(f"{error} {cause}: set {USERNAME} and {PASSWORD}.") from None
    if client.token:
        # A token lasts an hour, which a long fetch can outlast.
        with suppress(DeniedError):
            return ask()
    _log_in(client)
    return ask()


def _log_in(client: Client) -> None:
    client.token = None
    account = {"id": client.secret(USERNAME), "password": client.conceal(os.environ[PASSWORD])}
    try:
        token = client.request(f"{client.base_url}/login", _token, "POST", json=account)
    except (BadRequestError, DeniedError) as error:
        raise client.give_up(f"{error} Check {USERNAME} and {PASSWORD}.") from None
    if not token:
        raise client.give_up(
            "OpenReview gave no token for the password alone. If the account needs a second"
            f" factor, set {TOKEN} in place of {PASSWORD}."
        )
    client.token = client.conceal(token)


def _token(content: bytes) -> str:
    with json_reply(content) as reply:
        return str(reply.get("token") or "")


def _parse(content: bytes) -> dict[str, Paper]:
    with json_reply(content) as reply:
        return {note["id"]: _paper(note) for note in reply["notes"]}


def _paper(note: dict[str, Any]) -> Paper:
    created = datetime.fromtimestamp((note.get("tcdate") or 0) / 1000, UTC)
    replies = (note.get("details") or {}).get("replies") or []
    discussion = sorted(fingerprint(reply.get("content")) for reply in replies)
    return Paper(created.date(), fingerprint(note.get("content"), discussion), note)


OPENREVIEW = Service(
    base_url=API_V2,
    fetch_page=fetch_page,
    serialise=lambda notes: json.dumps({"notes": notes}),
    suffix=".json",
    page_size=1_000,
    pause_seconds=1,
    first_days=None,
    # A note is searched by its creation, but joins its venue only when it is accepted.
    look_back_days=None,
)
