"""Fit the claim models, and report how they do in cross-validation."""

import numpy as np
import polars as pl

from paperhouse.transforms.extract.claims import decide
from paperhouse.transforms.extract.claims.candidates import NumberCandidates
from paperhouse.transforms.extract.claims.model import DATA, WeightTables

from ..data import labelled
from .evaluation import print_scores
from .examples import Examples, make_examples, read, training_papers
from .fitting import fit

FOLDS = 5


def main() -> None:
    papers, train = training_papers(), labelled("train")
    candidates = read(papers.documents)
    examples = make_examples(candidates, papers.gold)
    save(fit_all(examples, np.ones(len(papers.gold), np.bool_)))
    claims = cross_validate(candidates, examples, len(papers.gold))
    print(f"{FOLDS}-fold cross-validation on train:")
    print_scores(train, claims.filter(pl.col("doc_id") < len(train.gold)))


def fit_all(examples: dict[str, Examples], is_training_paper: np.ndarray) -> WeightTables:
    return {name: fit(part, is_training_paper) for name, part in examples.items()}


def cross_validate(
    candidates: NumberCandidates, examples: dict[str, Examples], papers: int
) -> pl.DataFrame:
    """Each paper's claims, from models that have not seen it."""
    fold = np.arange(papers) % FOLDS
    fold_of_number = fold[candidates.numbers()["doc_id"].to_numpy()]
    return pl.concat(
        decide(candidates.keep(fold_of_number == held_out), fit_all(examples, fold != held_out))
        for held_out in range(FOLDS)
    )


def save(weights: WeightTables) -> None:
    pl.concat(
        pl.DataFrame({"bucket": np.flatnonzero(table), "weight": table[table != 0]}).with_columns(
            choice=pl.lit(name)
        )
        for name, table in weights.items()
    ).write_parquet(DATA / "weights.parquet")
