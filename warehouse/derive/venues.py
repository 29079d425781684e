"""Read the venues that new papers' comments state."""

from ...transforms.schema.entities import STATED_VENUES
from ...transforms.venues import read_venues
from ..draft import Draft


def update_venues(draft: Draft) -> None:
    comments = draft.query("derive/new_comments", first_new_doc=draft.first_new_doc)
    if not comments.is_empty():
        draft.append(STATED_VENUES, read_venues(comments).sort("doc_id"))
