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
from .wording import BITS, Wording, read_wording

Weights = NDArray[np.float32]


@dataclass(frozen=True)
class Network:
    """Small networks of one hidden layer, side by side; their chances are averaged."""

    hidden: Weights
    hidden_bias: Weights
    output: Weights
    output_bias: Weights

    def chances(self, inputs: Scores) -> Scores:
        members = zip(self.hidden, self.hidden_bias, self.output, self.output_bias, strict=True)
        each = [
            softmax(np.maximum(inputs @ hidden + hidden_bias, 0) @ output + output_bias)
            for hidden, hidden_bias, output, output_bias in members
        ]
        return np.asarray(np.mean(each, axis=0))


@dataclass(frozen=True)
class Model:
    vocabulary: pl.DataFrame
    usage: pl.DataFrame
    # Each has a row per hashed feature of the wording.
    by_corpus: Weights
    by_labels: Weights
    evidence: Weights
    network: Network

    def chances(self, candidates: Candidates) -> Scores:
        """A row per thing and a column for each of `CLASSES`."""
        wording = read_wording(candidates)
        evidence = gather_evidence(candidates, wording, self.by_corpus, self.usage)
        first_reading = softmax(wording.times(self.by_labels) + evidence @ self.evidence)
        chances = self.network.chances(with_peers(candidates, evidence, first_reading))
        return apply_cues(candidates, chances, self.usage)


def gather_evidence(
    candidates: Candidates, wording: Wording, by_corpus: Weights, usage: pl.DataFrame
) -> Scores:
    return np.column_stack(
        [
            np.ones(len(candidates.things)),
            _on_two_scales(softmax(wording.times(by_corpus).astype(np.float64))),
            wording.strongest(by_corpus) / 3,
            describe_form(candidates).to_numpy(),
            describe_usage(candidates.things, usage).to_numpy(),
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
        wording = np.zeros((2, 2**BITS, len(CLASSES)), np.float32)
        wording[:, stored["features"]] = stored["wording"]
        return Model(
            vocabulary=pl.read_parquet((folder / "vocabulary.parquet").read_bytes()),
            usage=with_lists(pl.read_parquet((folder / "usage.parquet").read_bytes())),
            by_corpus=wording[0],
            by_labels=wording[1],
            evidence=stored["evidence"],
            network=Network(*(stored[name] for name in Network.__dataclass_fields__)),
        )


def _on_two_scales(chances: Scores) -> Scores:
    return np.column_stack([chances, np.log(chances + 1e-4) / 4 + 1])
