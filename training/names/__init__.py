"""Train the name finder: first on the corpus, then on the labelled papers.

It also prints cross-validated figures for `train`, by which the model is tuned.
"""

import numpy as np
import polars as pl

from ..data import Labelled, corpus, labelled
from .distant import count_usage, fit_wording, read_candidates, read_corpus, sight, wording_matrix
from .labels import as_targets, extra_labels, label_names
from .shipping import save
from .supervised import fit_first_reading, fit_second_reading, held_out_inputs, make_views
from .validation import cross_validate
from .vocabulary import count_words

MEMBERS = 5


def main() -> None:
    papers, train = corpus(), labelled("train")
    documents = labelled_documents(papers, train)
    vocabulary = count_words(papers)

    sightings = sight(papers, vocabulary)
    is_labelled = sightings.names["id"].is_in(documents["id"].implode())
    by_corpus = fit_wording(sightings, usable=~is_labelled)
    readings = read_corpus(sightings, by_corpus)

    candidates = read_candidates(documents, vocabulary)
    doc_id = candidates.names["doc_id"]
    labels = label_names(candidates.names.with_columns(documents["id"].gather(doc_id)), train)
    targets, wording = as_targets(labels), wording_matrix(candidates)
    views = make_views(candidates, documents["id"], readings, by_corpus)
    inputs = held_out_inputs(views, wording, targets, doc_id.to_numpy())
    cross_validate(train, views, inputs, targets, labels)

    everything = np.arange(len(targets))
    by_labels, evidence = fit_first_reading(views, wording, targets, everything)
    network = fit_second_reading(views, inputs, targets, everything, MEMBERS)
    save(vocabulary, count_usage(readings), np.stack([by_corpus, by_labels]), evidence, network)


def labelled_documents(papers: pl.DataFrame, train: Labelled) -> pl.DataFrame:
    """The papers of `train`, in order and with their titles, then those of `labels.tsv`."""
    ids = pl.Series("id", [paper["id"] for paper in train.gold])
    titled = pl.DataFrame([ids, train.documents["abstract"]]).join(
        papers["id", "title"], on="id", how="left", maintain_order="left"
    )
    extra = papers.filter(~pl.col("is_train"), pl.col("id").is_in(extra_labels()["id"].implode()))
    return pl.concat([titled, extra.select(titled.columns)]).with_columns(
        doc_id=pl.int_range(pl.len(), dtype=pl.Int32)
    )
