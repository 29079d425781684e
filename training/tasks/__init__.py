"""Fit the models of `transforms.tasks`, and print their scores."""

import polars as pl

from paperhouse.transforms.lexicon import index
from paperhouse.transforms.meaning.static import sum_vectors
from paperhouse.transforms.tasks import billing as billing_model
from paperhouse.transforms.tasks import subjects as subjects_model
from paperhouse.transforms.tasks.places import find_places, lower_case

from ..data import corpus, shards
from . import billing, subjects, weighing
from .labels import labelled_papers


def main() -> None:
    papers = corpus()
    labelled = labelled_papers(papers)
    others = papers.filter(~pl.col("id").is_in(labelled["id"].implode()))
    # The titles are the labels, so the models must do without them.
    indexed = [index(shard.with_columns(title=None)) for shard in shards(others)]
    key_phrases = pl.concat(each["key_phrases"] for each in indexed)
    vectors = pl.concat(sum_vectors(each["postings"])["vectors"] for each in indexed)
    texts = lower_case(others)
    places = find_places(texts, key_phrases).filter(is_inside=False).drop_nulls("char_start")
    billing.fit(places, texts).write_parquet(billing_model.MODEL_FILE)
    subjects.fit(vectors, subjects.stand_in_labels(texts)).write_parquet(subjects_model.MODEL_FILE)
    weighing.fit_and_score(labelled.filter(pl.col("naming") != "aside"))
    weighing.score(labelled.filter(naming="aside"))
