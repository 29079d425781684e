"""Learn what each piece of evidence is worth, from each labelled paper with and without a title."""

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from paperhouse.transforms.lexicon import index
from paperhouse.transforms.meaning.static import sum_vectors
from paperhouse.transforms.tasks import WEIGHTS_FILE, choose, with_confidence
from paperhouse.transforms.tasks.candidates import features, find_candidates
from paperhouse.transforms.tasks.taxonomy import taxonomy
from paperhouse.transforms.tasks.votes import VOTERS_FILE, shipped_voters, with_votes

from .labels import answers

FOLDS, VOTING_PARTS = 5, 50
# A task gets a weight of its own from so many candidates.
COMMON = 25
LEANING_WEIGHT = 0.3


def fit_and_score(labelled: pl.DataFrame) -> None:
    gold = answers(labelled)
    candidates, vectors = _candidates(labelled)
    voters = _voters(vectors, gold)
    voters.drop("paper").write_parquet(VOTERS_FILE)
    # No paper may vote on itself, or the model would trust the votes blindly.
    part = pl.col("paper") % VOTING_PARTS
    candidates = pl.concat(
        with_votes(
            candidates.filter(part == each),
            vectors.filter(part == each),
            voters.filter(part != each),
        )
        for each in range(VOTING_PARTS)
    )
    candidates = _judged(candidates, gold)
    common = pl.when(pl.len().over("task_id") >= COMMON).then("task_id")
    tasks = candidates.select(common.alias("")).to_dummies(separator="", drop_nulls=True)
    evidence = features(candidates).hstack(tasks.cast(pl.Float32))
    is_right = candidates["label"].is_not_null().to_numpy()
    # Labels that lean on the taxonomy cannot tell whether another phrase is right too.
    is_judged = ~candidates["is_found"] | (candidates["naming"] == "free")
    counts = (is_right | candidates["is_allowed"].is_null().to_numpy()).astype(float)
    counts *= is_judged.to_numpy() * np.where(candidates["naming"] == "free", 1, LEANING_WEIGHT)
    model = LogisticRegression(C=0.3, solver="newton-cholesky")
    model.fit(evidence.to_numpy(), is_right, sample_weight=counts)
    counts *= ~_is_repeat(candidates, model.decision_function(evidence.to_numpy()))
    chances = cross_val_predict(
        model,
        evidence.to_numpy(),
        is_right,
        cv=PredefinedSplit(candidates["paper"].to_numpy() % FOLDS),
        method="predict_proba",
        params={"sample_weight": counts},
    )
    chosen = choose(candidates.with_columns(confidence=chances[:, 1]))
    free = labelled.filter(naming="free")
    print(f"{len(free)} freely labelled papers, cross-validated")
    _report(*(each.join(free, on="paper", how="semi") for each in (chosen, gold)))
    model.fit(evidence.to_numpy(), is_right, sample_weight=counts)
    weights = np.append(model.coef_, model.intercept_).round(3)
    pl.DataFrame({"feature": [*evidence.columns, None], "task": weights}).write_parquet(
        WEIGHTS_FILE
    )


def score(labelled: pl.DataFrame) -> None:
    """The shipped model, on papers that it was not fitted to."""
    gold = answers(labelled)
    chosen = choose(with_confidence(with_votes(*_candidates(labelled), shipped_voters())))
    print(f"{len(labelled)} papers kept aside")
    _report(_judged(chosen, gold), gold)


def _is_repeat(candidates: pl.DataFrame, odds: np.ndarray) -> np.ndarray:
    """A second name for a task that a likelier candidate names is neither right nor wrong."""
    place = pl.col("odds").rank("ordinal", descending=True).over("doc_id", "label")
    is_repeat = pl.col("label").is_not_null() & (place > 1)
    return candidates.with_columns(odds=odds).select(is_repeat).to_series().to_numpy()


def _judged(candidates: pl.DataFrame, gold: pl.DataFrame) -> pl.DataFrame:
    allowed = gold.with_columns(is_allowed=True)
    return candidates.join(allowed, on=["paper", "task_id"], how="left", maintain_order="left")


def _voters(vectors: pl.DataFrame, gold: pl.DataFrame) -> pl.DataFrame:
    is_main, task = pl.col("label").is_not_null(), pl.col("task_id")
    ballots = (
        gold.join(taxonomy(), on="task_id", how="semi")
        .sort("paper", "task_id")
        .group_by("paper", maintain_order=True)
        .agg(main_votes=task.filter(is_main), side_votes=task.filter(~is_main))
    )
    titled = vectors.sort("doc_id").unique("paper", keep="first").select("paper", "vector")
    return ballots.join(titled, on="paper", maintain_order="left")


def _candidates(labelled: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Those of each paper with and without its title, and the vectors of both."""
    papers = pl.concat([labelled, labelled.with_columns(title=None)]).with_columns(
        doc_id=pl.int_range(pl.len(), dtype=pl.Int32), comment=pl.lit(None, pl.String)
    )
    words = index(papers)
    vectors = sum_vectors(words["postings"])["vectors"]
    found = find_candidates(papers, words["postings"], vectors, words["key_phrases"])
    owners = papers.select("doc_id", "paper", "naming")
    return found.join(owners, on="doc_id", maintain_order="left"), vectors.join(owners, on="doc_id")


def _report(chosen: pl.DataFrame, gold: pl.DataFrame) -> None:
    wanted = len(gold.drop_nulls("label").unique(["paper", "label"]))
    for has_title in (False, True):
        rows = chosen.filter(has_title=has_title, needs_review=False)
        right = len(rows.drop_nulls("label").unique(["paper", "label"]))
        wrong = rows["is_allowed"].null_count()
        print(
            f"{'with' if has_title else 'without'} titles: P={right / (right + wrong):.3f}",
            f"R={right / wanted:.3f} F1={2 * right / (right + wrong + wanted):.3f}",
        )
