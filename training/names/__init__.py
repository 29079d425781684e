"""Train the name finder: first on the corpus, then on the labelled papers.

It also prints cross-validated figures for `train`, by which the model is tuned.
"""

import numpy as np
import polars as pl

from ..data import Labelled, labelled
from .distant import (
    count_usage,
    find_common,
    fit_wording,
    read_candidates,
    read_corpus,
    sight,
    wording_matrix,
)
from .labels import as_targets, extra_labels, label_names
from .other_fields import other_fields, training_papers
from .shipping import save
from .supervised import fit_first_reading, fit_second_reading, held_out_inputs, make_views
from .validation import cross_validate
from .vocabulary import count_words

MEMBERS = 4


def main() -> None:
    papers = training_papers()
    vocabulary = count_words(papers)
    sightings = sight(papers, vocabulary)
    common = find_common(sightings.names)
    is_labelled = sightings.names["id"].is_in(labelled_documents(papers)["id"].implode())
    by_corpus = fit_wording(sightings, usable=~is_labelled)
    learn_from_labels(papers, vocabulary, common, by_corpus, read_corpus(sightings, by_corpus))


def learn_from_labels(papers, vocabulary, common, by_corpus, readings) -> None:
    documents, train = labelled_documents(papers), whole_abstracts()
    candidates = read_candidates(documents, vocabulary, common)
    doc_id = candidates.names["doc_id"]
    labels = label_names(candidates.names.with_columns(documents["id"].gather(doc_id)), train)
    targets, wording = as_targets(labels), wording_matrix(candidates)
    views = make_views(candidates, documents["id"], readings, by_corpus)
    inputs = held_out_inputs(views, wording, targets, doc_id.to_numpy())
    cross_validate(train, documents, views, inputs, targets, labels)

    everything = np.arange(len(targets))
    by_labels, evidence = fit_first_reading(views, wording, targets, everything)
    network = fit_second_reading(views, inputs, targets, everything, MEMBERS)
    weights = np.stack([by_corpus, by_labels])
    save(vocabulary, common, count_usage(readings), weights, evidence, network)


def whole_abstracts() -> Labelled:
    """The papers in which every name is labelled: `train`, then those of other fields."""
    parts = [labelled("train"), other_fields("train")]
    documents = pl.concat(part.documents for part in parts).with_columns(
        doc_id=pl.int_range(pl.len(), dtype=pl.Int32)
    )
    return Labelled(documents, [paper for part in parts for paper in part.gold])


def labelled_documents(papers: pl.DataFrame) -> pl.DataFrame:
    """`whole_abstracts`, in order and with their titles, then the papers of `labels.tsv`."""
    train = whole_abstracts()
    ids = pl.Series("id", [paper["id"] for paper in train.gold])
    titled = pl.DataFrame([ids, train.documents["abstract"]]).join(
        papers["id", "title"], on="id", how="left", maintain_order="left"
    )
    extra = papers.join(extra_labels(), on="id", how="semi").join(titled, on="id", how="anti")
    return pl.concat([titled, extra.select(titled.columns).sort("id")]).with_columns(
        doc_id=pl.int_range(pl.len(), dtype=pl.Int32)
    )
