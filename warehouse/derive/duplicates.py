"""List the near-duplicates of this run's new documents."""

import polars as pl

from ...transforms.lexicon.resemblance import in_batches, near_duplicates
from ...transforms.schema.lexicon import DUPLICATES
from ..draft import Draft

MOST_PARTNERS_IN_A_BUCKET = 100


def update(draft: Draft) -> None:
    candidates = draft.query(
        "derive/duplicate_candidates",
        first_new_doc=draft.first_new_doc,
        most_partners=MOST_PARTNERS_IN_A_BUCKET,
    )
    for pairs in in_batches(candidates):
        wanted = pl.concat([pairs["doc_id"], pairs["earlier_doc_id"]]).unique().to_frame()
        documents = draft.query("derive/document_texts", wanted=wanted)
        draft.append(DUPLICATES, near_duplicates(pairs, documents))
