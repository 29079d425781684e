"""Find the numbers that report a measured result, and what each says of what."""

import numpy as np
import polars as pl

from ....schema.claims import CLAIMS
from .asides import is_aside, is_quoted, is_setting
from .completion import complete, is_called_a_change
from .model import Weights, shipped_weights
from .qualifiers import qualify
from .reading import Reading, read_numbers
from .tokens import Flags, Floats

# Below the first confidence a number is dropped; below the second it waits for a review.
PLAUSIBLE = 0.2
ACCEPTED = 0.5
# Below this chance of being the paper's own, a result is taken for one that it merely quotes.
OWN = 0.35


def find_claims(
    documents: pl.DataFrame, sentences: pl.DataFrame, mentions: pl.DataFrame
) -> pl.DataFrame:
    """One row per result number in the abstracts of `documents`, as `CLAIMS` declares it."""
    reading = read_numbers(sentences.join(documents, on="doc_id", how="semi"), mentions)
    return CLAIMS.empty() if reading is None else decide(reading, shipped_weights())


def decide(reading: Reading, weights: Weights) -> pl.DataFrame:
    confidence = _confidence(reading, weights).round(4)
    is_plausible = confidence >= PLAUSIBLE
    if not is_plausible.any():
        return CLAIMS.empty()
    reading, confidence = reading.keep(is_plausible), confidence[is_plausible]
    is_gain = reading.question("is_gain").probabilities(weights) >= 0.5
    is_gain |= is_called_a_change(reading)
    claims = reading.numbers().with_columns(
        *pl.concat(_fill(reading.keep(part), is_gain[part], weights) for part in reading.parts()),
        kind=pl.Series(["score", "gain"]).gather(is_gain.astype(np.int64)),
        confidence=confidence,
        needs_review=confidence < ACCEPTED,
    )
    return CLAIMS.conform(qualify(reading, complete(reading, claims)))


def _fill(reading: Reading, is_gain: Flags, weights: Weights) -> pl.DataFrame:
    return pl.DataFrame({name: slot.fill(weights) for name, slot in reading.slots(is_gain).items()})


def _confidence(reading: Reading, weights: Weights) -> Floats:
    is_result = reading.question("is_result").probabilities(weights)
    is_own = reading.question("is_own").probabilities(weights)
    confidence = np.where(is_own < OWN, is_result * is_own, is_result)
    return np.where(is_aside(reading) | is_setting(reading) | is_quoted(reading), 0, confidence)
