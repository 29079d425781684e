"""Keep each paper's card, which a view could not work out fast enough for one paper."""

from ...transforms.schema.entities import CARDS
from ..draft import Draft
from ..provenance import program_fingerprints


def update_cards(draft: Draft) -> None:
    if draft.provenance.get("catalog") != program_fingerprints()["catalog"]:
        draft.replace(CARDS, CARDS.empty())
    draft.execute("derive/cards")
