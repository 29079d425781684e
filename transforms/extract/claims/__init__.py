"""Find the numbers that report a measured result, and what each says of what."""

import numpy as np
import polars as pl

from ....schema.claims import CLAIMS
from ...arrays import Flags, Floats
from .asides import is_aside, is_quoted, is_setting
from .candidates import NumberCandidates, read_numbers
from .completion import complete
from .kinds import settle_kinds
from .model import WeightTables, shipped_weights
from .qualifiers import qualify

# Below the first confidence a number is dropped; below the second it waits for a review.
PLAUSIBLE = 0.2
ACCEPTED = 0.5
# Below this chance of being the paper's own, a result is taken for one that it merely quotes.
OWN = 0.35


def find_claims(
    documents: pl.DataFrame, sentences: pl.DataFrame, mentions: pl.DataFrame
) -> pl.DataFrame:
    """One row per result number in the abstracts of `documents`, as `CLAIMS` declares it."""
    candidates = read_numbers(sentences.join(documents, on="doc_id", how="semi"), mentions)
    return CLAIMS.empty() if candidates is None else decide(candidates, shipped_weights())


def decide(candidates: NumberCandidates, weights: WeightTables) -> pl.DataFrame:
    confidence = _confidence(candidates, weights).round(4)
    is_plausible = confidence >= PLAUSIBLE
    if not is_plausible.any():
        return CLAIMS.empty()
    candidates, confidence = candidates.keep(is_plausible), confidence[is_plausible]
    is_gain = candidates.question("is_gain").probabilities(weights) >= 0.5
    is_gain = settle_kinds(candidates, is_gain)
    claims = candidates.numbers().with_columns(
        *pl.concat(
            _fill(candidates.keep(part), is_gain[part], weights) for part in candidates.parts()
        ),
        kind=pl.Series(["score", "gain"]).gather(is_gain.astype(np.int64)),
        confidence=confidence,
        needs_review=confidence < ACCEPTED,
    )
    return CLAIMS.conform(qualify(candidates, complete(candidates, claims)))


def _fill(candidates: NumberCandidates, is_gain: Flags, weights: WeightTables) -> pl.DataFrame:
    return pl.DataFrame(
        {name: slot.fill(weights) for name, slot in candidates.slots(is_gain).items()}
    )


def _confidence(candidates: NumberCandidates, weights: WeightTables) -> Floats:
    is_result = candidates.question("is_result").probabilities(weights)
    is_own = candidates.question("is_own").probabilities(weights)
    confidence = np.where(is_own < OWN, is_result * is_own, is_result)
    return np.where(
        is_aside(candidates) | is_setting(candidates) | is_quoted(candidates), 0, confidence
    )
