"""Class each candidate: by its wording, then with all the evidence, then among its peers."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..linear import Scores, softmax
from .candidates import Candidates
from .cues import apply_cues
from .evidence import CLASSES, describe_form, describe_usage
from .lists import DATA, name_list
from .peers import describe_peers
from .wording import BITS, WeightMatrix, read_wording

# So many rows of a network's layers fit the processor's cache.
ROWS_AT_ONCE = 1024


@dataclass(frozen=True)
class Network:
    """Small networks of one hidden layer, side by side; their chances are averaged."""

    hidden: WeightMatrix
    hidden_bias: WeightMatrix
    output: WeightMatrix
    output_bias: WeightMatrix

    def chances(self, inputs: Scores) -> Scores:
        hidden, output = self.hidden.astype(np.float64), self.output.astype(np.float64)
        scores = [
            np.maximum(rows @ hidden + self.hidden_bias[:, None], 0) @ output
            for rows in np.split(inputs, range(ROWS_AT_ONCE, len(inputs), ROWS_AT_ONCE))
        ]
        return np.asarray(softmax(np.hstack(scores) + self.output_bias[:, None]).mean(axis=0))


@dataclass(frozen=True)
class Model:
    vocabulary: pl.DataFrame
    usage: pl.DataFrame
    # Each hashed feature's row of `wording`. Most have no weights, and share its first row.
    wording_rows: NDArray[np.int32]
    # Side by side, so that one look-up serves both: the classes as the corpus taught them, then as
    # the labels did.
    wording: WeightMatrix
    evidence: WeightMatrix
    network: Network

    def chances(self, candidates: Candidates) -> Scores:
        """A row per name and a column for each of `CLASSES`."""
        pooled, strongest = (
            read_wording(candidates).narrowed(self.wording_rows).scores(self.wording)
        )
        by_corpus, by_labels = np.hsplit(pooled, 2)
        evidence = gather_evidence(candidates, by_corpus, strongest[:, : len(CLASSES)], self.usage)
        first_reading = softmax(by_labels + evidence @ self.evidence)
        chances = self.network.chances(with_peers(candidates, evidence, first_reading))
        return apply_cues(candidates, chances, self.usage)


def gather_evidence(
    candidates: Candidates, pooled: WeightMatrix, strongest: WeightMatrix, usage: pl.DataFrame
) -> Scores:
    """`pooled` and `strongest` are the wording's scores, by the weights that the corpus taught."""
    return np.column_stack(
        [
            np.ones(len(candidates.names)),
            _on_two_scales(softmax(pooled.astype(np.float64))),
            strongest / 3,
            describe_form(candidates).to_numpy(),
            describe_usage(candidates.names, usage).to_numpy(),
        ]
    )


def with_peers(candidates: Candidates, evidence: Scores, first_reading: Scores) -> Scores:
    peers = describe_peers(candidates, first_reading).to_numpy()
    return np.column_stack([evidence, _on_two_scales(first_reading), peers])


def with_lists(usage: pl.DataFrame) -> pl.DataFrame:
    """Mark the well-known names, and add those that the corpus lacks."""
    for kind in ("dataset", "method"):
        listed = name_list(f"{kind}s").select("key", pl.lit(1).alias(f"listed_{kind}")).unique()
        usage = usage.join(listed, on="key", how="full", coalesce=True)
    return usage


@cache
def load_model(folder: Path = DATA) -> Model:
    with np.load(folder / "weights.npz", allow_pickle=False) as stored:
        features, rows = stored["features"], np.zeros(2**BITS, np.int32)
        rows[features] = np.arange(1, len(features) + 1)
        wording = np.pad(np.hstack(stored["wording"]), ((1, 0), (0, 0))).astype(np.float32)
        return Model(
            vocabulary=pl.read_parquet((folder / "vocabulary.parquet").read_bytes()),
            usage=with_lists(pl.read_parquet((folder / "usage.parquet").read_bytes())),
            wording_rows=rows,
            wording=wording,
            evidence=stored["evidence"],
            network=Network(*(stored[name] for name in Network.__dataclass_fields__)),
        )


def _on_two_scales(chances: Scores) -> Scores:
    return np.column_stack([chances, np.log(chances + 1e-4) / 4 + 1])
