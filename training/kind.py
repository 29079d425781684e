"""Train the kind of paper on `train`, on `kind_labels.csv` and on telling titles.

`kind_labels.csv` is model-labelled by the codebook, from the title and two sentences each of
corpus papers that a model trained on `train` alone was unsure of.
"""

from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse

from paperhouse.transforms.extract.kind import KINDS, MODEL, kind_by_title, kind_features
from paperhouse.transforms.extract.phrases import words_of
from paperhouse.transforms.extract.sentences import split_sentences

from .data import corpus, labelled
from .fitting import as_matrix, fit, out_of_fold, save_model

LABELS = Path(__file__).with_name("kind_labels.csv")
PENALTY = 0.02
TITLES_PER_KIND, TITLE_WEIGHT = 1_500, 0.3


def examples() -> pl.DataFrame:
    """Abstracts with their `kind`, and its `source`: `train`, `ours` or `title`."""
    train = labelled("train")
    others = corpus().filter(~pl.col("is_train"))
    others = others.join(pl.read_csv(LABELS), on="id", how="left", maintain_order="left")
    by_title = (
        others.filter(pl.col("kind").is_null())
        .with_columns(kind=kind_by_title())
        .drop_nulls("kind")
        .filter(pl.int_range(pl.len()).shuffle(seed=0).over("kind") < TITLES_PER_KIND)
    )
    sources = {
        "train": train.documents.with_columns(kind=pl.Series([p["kind"] for p in train.gold])),
        "ours": others.drop_nulls("kind"),
        "title": by_title,
    }
    return pl.concat(
        papers.select("abstract", "kind", source=pl.lit(name)) for name, papers in sources.items()
    ).with_row_index("doc_id")


def tellingness(matrix: sparse.csr_array, chosen: np.ndarray) -> np.ndarray:
    """A scale for each feature that grows with how unevenly the kinds use it.

    Scaled up, a feature is penalised less (Wang and Manning, ACL 2012).
    """
    chosen = chosen[:, chosen.any(axis=0)]
    uses, papers = (matrix > 0).T @ chosen, chosen.sum(axis=0)
    overall = uses.sum(axis=1, keepdims=True) / papers.sum()
    rates = np.log((uses + 100 * overall + 0.3) / (papers + 100))
    scale = np.ptp(rates, axis=1) ** 0.7
    return scale / np.sqrt(np.average(scale**2, weights=uses.sum(axis=1)))


def main() -> None:
    papers = examples()
    sentences = split_sentences(papers)
    matrix, keys = as_matrix(kind_features(sentences, words_of(sentences)), papers.height, 8)
    source = papers["source"].to_numpy()
    chosen = (papers["kind"].to_numpy()[:, None] == np.array(KINDS)).astype(float)
    targets = chosen * np.where(source == "title", TITLE_WEIGHT, 1.0)[:, None]

    # Scales come from the titles' papers only, so that cross-validation stays honest.
    scale = tellingness(matrix[source == "title"], chosen[source == "title"])
    matrix = (matrix @ sparse.diags_array(scale)).tocsr()
    weights = fit(matrix, targets, PENALTY)
    weights[:-1] *= scale[:, None]
    save_model(MODEL, weights, keys, KINDS)

    scores = out_of_fold(matrix, targets, PENALTY, papers["doc_id"].to_numpy())
    is_right = scores.argmax(axis=1) == chosen.argmax(axis=1)
    print(f"cross-validated accuracy on train: {is_right[source == 'train'].mean():.3f}")
