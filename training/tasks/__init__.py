"""Fit the three models of `transforms.tasks`, and print their scores."""

import polars as pl

from paperhouse.transforms.lexicon import index
from paperhouse.transforms.meaning.static import sum_vectors
from paperhouse.transforms.tasks import billing as billing_model
from paperhouse.transforms.tasks import subjects as subjects_model
from paperhouse.transforms.tasks.candidates import find_places, first_places, lower_case
from paperhouse.transforms.tasks.found import find_phrases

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
    places = first_places(find_places(texts, find_phrases(texts, key_phrases), key_phrases))
    billing.fit(places, texts).write_parquet(billing_model.MODEL_FILE)
    subjects.fit(vectors, subjects.stand_in_labels(texts)).write_parquet(subjects_model.MODEL_FILE)
    weighing.fit_and_score(labelled.filter(pl.col("naming") != "aside"))
    weighing.score(labelled.filter(naming="aside"))
