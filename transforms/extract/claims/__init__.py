"""Find the numbers that report a measured result, and what each says of what."""

import numpy as np
import polars as pl

from ...schema.claims import CLAIMS
from .asides import is_aside, is_quoted
from .model import Weights, shipped_weights
from .qualifiers import qualify
from .reading import Reading, read_numbers
from .tokens import Floats

# Below the first confidence a number is dropped; below the second it waits for a review.
PLAUSIBLE = 0.2
ACCEPTED = 0.5
# Below this chance of being the paper's own, a result is taken for one that it merely quotes.
OWN = 0.35
# Anything longer is a pasted table, whose numbers would cost memory by their square.
LONGEST_SENTENCE = 2_000


def find_claims(
    documents: pl.DataFrame, sentences: pl.DataFrame, mentions: pl.DataFrame
) -> pl.DataFrame:
    """One row per result number in the abstracts of `documents`, as `CLAIMS` declares it."""
    readable = sentences.filter(pl.col("text").str.len_chars() <= LONGEST_SENTENCE)
    reading = read_numbers(readable.join(documents, on="doc_id", how="semi"), mentions)
    return CLAIMS.empty() if reading is None else decide(reading, shipped_weights())


def decide(reading: Reading, weights: Weights) -> pl.DataFrame:
    confidence = _confidence(reading, weights).round(4)
    is_plausible = confidence >= PLAUSIBLE
    if not is_plausible.any():
        return CLAIMS.empty()
    reading, confidence = reading.keep(is_plausible), confidence[is_plausible]
    is_gain = reading.question("is_gain").probabilities(weights) >= 0.5
    claims = reading.numbers().with_columns(
        **{name: slot.fill(weights) for name, slot in reading.slots(is_gain).items()},
        kind=pl.Series(["score", "gain"]).gather(is_gain.astype(np.int64)),
        confidence=confidence,
        needs_review=confidence < ACCEPTED,
    )
    return CLAIMS.conform(qualify(reading, claims))


def _confidence(reading: Reading, weights: Weights) -> Floats:
    is_result = reading.question("is_result").probabilities(weights)
    is_own = reading.question("is_own").probabilities(weights)
    confidence = np.where(is_own < OWN, is_result * is_own, is_result)
    return np.where(is_aside(reading) | is_quoted(reading), 0, confidence)
