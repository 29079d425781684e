"""Atom feeds: the arrivals of each saved search, and those that the likes suggest."""

import re
from datetime import UTC, datetime
from urllib.parse import urlencode

import numpy as np
from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel

from ..queries.likes import recommend
from ..queries.listing import briefs, read_papers
from ..queries.selections import selected
from ..snapshots import Row, Snapshot
from ..templating import templates
from ..wording import segment
from .paging import Data

router = APIRouter(prefix="/feeds", tags=["feeds"])

LATEST_ARRIVALS = 200
SUGGESTED_PAPERS, SUGGESTED_DAYS = 30, 7
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Atom(Response):
    media_type = "application/atom+xml"


class Feed(BaseModel):
    title: str
    url: str


@router.get("")
def list_feeds(request: Request, data: Data) -> list[Feed]:
    """The address of each Atom feed."""
    paths = {"For you": "likes.atom"} | {
        f"Saved search: {name}": f"searches/{segment(name)}.atom" for name in _saved_searches(data)
    }
    base = f"{request.base_url}api/feeds"
    return [Feed(title=title, url=f"{base}/{path}") for title, path in paths.items()]


@router.get("/likes.atom", response_class=Atom)
def likes_feed(request: Request, data: Data) -> Atom:
    """Of the last week's arrivals, those closest to the liked papers."""
    docs = [row["doc_id"] for row in recommend(data, SUGGESTED_DAYS, SUGGESTED_PAPERS)]
    return _feed(request, data, "For you", "for-you?view=week", briefs(data, np.array(docs, int)))


@router.get("/searches/{name:path}.atom", response_class=Atom)
def search_feed(request: Request, data: Data, name: str) -> Atom:
    """The latest arrivals that match a search under `[topics.searches]` in the settings."""
    if name not in (saved := _saved_searches(data)):
        raise HTTPException(
            404, f"No search is saved as “{name}”. Saved: {', '.join(saved) or 'none'}."
        )
    topic = f"saved:{name}"
    docs = data.kept(_by_arrival)
    latest = docs[selected(data, "topic", topic=topic)[docs]][:LATEST_ARRIVALS]
    page = f"papers?{urlencode({'topic': topic})}"
    return _feed(request, data, name, page, briefs(data, latest))


def _saved_searches(data: Snapshot) -> list[str]:
    return [row["name"] for row in data.remembered("saved_searches")]


def _by_arrival(data: Snapshot) -> np.ndarray:
    papers = data.kept(read_papers).sort("first_seen", "doc_id", descending=True, nulls_last=True)
    return papers["doc_id"].to_numpy()


def _feed(request: Request, data: Snapshot, title: str, page: str, papers: list[Row]) -> Atom:
    published_at = datetime.fromtimestamp(data.home.warehouse.stat().st_mtime, UTC)
    text = templates.get_template("feed.atom").render(
        request=request, title=title, page=page, papers=papers, published_at=published_at
    )
    return Atom(NOT_IN_XML.sub("", text))
