"""List the near-duplicates of this run's new documents."""

import polars as pl

from ...schema.lexicon import DUPLICATES
from ...transforms.lexicon.resemblance import in_batches, near_duplicates
from ...transforms.parallel import map_in_threads
from ..draft import Draft

MOST_PARTNERS_IN_A_BUCKET = 100


def update(draft: Draft) -> None:
    candidates = draft.query(
        "derive/duplicate_candidates",
        first_new_doc=draft.first_new_doc,
        most_partners=MOST_PARTNERS_IN_A_BUCKET,
    )
    batches = ((pairs, _texts_of(draft, pairs)) for pairs in in_batches(candidates))
    for found in map_in_threads(lambda batch: near_duplicates(*batch), batches):
        draft.append(DUPLICATES, found)


def _texts_of(draft: Draft, pairs: pl.DataFrame) -> pl.DataFrame:
    wanted = pl.concat([pairs["doc_id"], pairs["earlier_doc_id"]]).unique().to_frame()
    return draft.query("derive/document_texts", wanted=wanted)
