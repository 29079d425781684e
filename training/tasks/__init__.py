"""Fit the three models of `transforms.tasks`, and print the cross-validated score."""

import polars as pl

from paperhouse.transforms.tasks.candidates import WORDINGS_FILE
from paperhouse.transforms.tasks.subjects import MODEL_FILE

from ..data import corpus
from . import subjects, weighing
from .labels import labelled_papers


def main() -> None:
    papers = corpus()
    labelled = labelled_papers(papers)
    others = papers.filter(~pl.col("id").is_in(labelled["id"].implode()))
    in_titles, in_abstracts = (subjects.wordings_in(others, each) for each in ("title", "abstract"))
    subjects.title_rates(in_titles, in_abstracts).write_parquet(WORDINGS_FILE)
    labels = subjects.stand_in_labels(in_titles, in_abstracts)
    subjects.fit(subjects.vectors_of(others), labels).write_parquet(MODEL_FILE)
    weighing.fit_and_score(labelled)
