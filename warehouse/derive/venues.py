"""Read the venues that new papers' comments state."""

from ...schema.entities import STATED_VENUES
from ...transforms.venues import read_venues
from ..draft import Draft
from .upgrades import clear_if_upgraded


def update_venues(draft: Draft) -> None:
    first_doc = 0 if clear_if_upgraded(draft, STATED_VENUES) else draft.first_new_doc
    comments = draft.query("derive/new_comments", first_new_doc=first_doc)
    if not comments.is_empty():
        draft.append(STATED_VENUES, read_venues(comments).sort("doc_id"))
