"""Train sentence roles on CSAbstruct (Cohan et al., EMNLP 2019; Apache-2.0)."""

import numpy as np
import polars as pl

from paperhouse.transforms.extract.phrases import words_of
from paperhouse.transforms.extract.roles import (
    CONTEXT_MODEL,
    ROLES,
    WORDS_MODEL,
    assign_roles,
    context_features,
    word_features,
)

from .data import SHARED, read_jsonl
from .fitting import as_matrix, fit, out_of_fold, save_model

WORDS_PENALTY, CONTEXT_PENALTY = 1.0, 3.0


def csabstruct(split: str) -> pl.DataFrame:
    """One row per sentence, with its `label` and how far the people who labelled it agreed."""
    abstracts = read_jsonl(SHARED / "reference" / "csabstruct" / f"{split}.jsonl.gz")
    return (
        pl.DataFrame(abstracts)
        .select(text="sentences", label="labels", agreement="confs")
        .with_row_index("doc_id")
        .explode("text", "label", "agreement")
        .with_columns(position=pl.int_range(1, pl.len() + 1).over("doc_id"))
    )


def predictions(split: str) -> pl.DataFrame:
    """The split's sentences with the shipped model's `role`."""
    sentences = csabstruct(split)
    return assign_roles(sentences, words_of(sentences))


def targets_of(sentences: pl.DataFrame) -> np.ndarray:
    """A sentence counts for more, the better people agreed on it."""
    chosen = sentences["label"].to_numpy()[:, None] == np.array(ROLES)
    return chosen * sentences["agreement"].to_numpy()[:, None] ** 2


def main() -> None:
    sentences = csabstruct("train")
    targets, abstracts = targets_of(sentences), sentences["doc_id"].to_numpy()
    features = word_features(sentences, words_of(sentences))
    matrix, names = as_matrix(features, sentences.height, min_rows=3)
    save_model(WORDS_MODEL, fit(matrix, targets, WORDS_PENALTY), names, ROLES)

    # The second pass must learn from first-pass scores as unsure as those on new text.
    context = context_features(sentences, out_of_fold(matrix, targets, WORDS_PENALTY, abstracts))
    weights = fit(context.to_numpy(), targets, CONTEXT_PENALTY)
    save_model(CONTEXT_MODEL, weights, pl.Series(context.columns), ROLES)

    tried = predictions("dev")
    print(f"accuracy on CSAbstruct dev: {(tried['role'] == tried['label']).mean():.3f}")
