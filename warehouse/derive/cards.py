"""Keep each paper's card, and which of its claims are its own, since a view would be slow."""

from ...schema.entities import CARDS, QUOTED_CLAIMS
from ..draft import Draft
from .upgrades import clear_if_upgraded

DOCUMENTS_PER_BATCH = 100_000


def update_cards(draft: Draft) -> None:
    clear_if_upgraded(draft, CARDS, QUOTED_CLAIMS)
    for batch in draft.query("derive/stale_cards").iter_slices(DOCUMENTS_PER_BATCH):
        for table in (QUOTED_CLAIMS, CARDS):
            draft.delete(table, batch.select("doc_id"))
            draft.execute(f"derive/{table.name}", wanted=batch)
