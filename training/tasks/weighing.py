"""Learn what each piece of evidence is worth, from each labelled paper with and without a title."""

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from paperhouse.transforms.extract import read_sentences
from paperhouse.transforms.lexicon import index
from paperhouse.transforms.meaning.static import sum_vectors
from paperhouse.transforms.tasks import WEIGHTS_FILE, choose
from paperhouse.transforms.tasks.candidates import features, find_candidates

from .labels import answers

FOLDS = 5


def fit_and_score(labelled: pl.DataFrame) -> None:
    gold = answers(labelled)
    candidates = _candidates(labelled).join(
        gold.with_columns(is_allowed=True),
        on=["paper", "task_id"],
        how="left",
        maintain_order="left",
    )
    evidence = features(candidates)
    is_right = candidates["label"].is_not_null().to_numpy()
    counts = (is_right | candidates["is_allowed"].is_null().to_numpy()).astype(float)
    model = LogisticRegression(C=0.3, max_iter=1000)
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
    _report(*(each.join(free, on="paper", how="semi") for each in (chosen, gold)))
    model.fit(evidence.to_numpy(), is_right, sample_weight=counts)
    weights = np.append(model.coef_, model.intercept_).round(3)
    pl.DataFrame({"feature": [*evidence.columns, None], "task": weights}).write_parquet(
        WEIGHTS_FILE
    )


def _candidates(labelled: pl.DataFrame) -> pl.DataFrame:
    papers = pl.concat([labelled, labelled.with_columns(title=None)]).with_columns(
        doc_id=pl.int_range(pl.len(), dtype=pl.Int32), comment=pl.lit(None, pl.String)
    )
    sentences, words = read_sentences(papers)["sentences"], index(papers)
    vectors = sum_vectors(words["postings"])["vectors"]
    found = find_candidates(papers, sentences, words["postings"], vectors, words["key_phrases"])
    return found.join(papers.select("doc_id", "paper"), on="doc_id", maintain_order="left")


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
