"""Give every paper with an abstract one of the topics found in the corpus."""

from functools import partial

import numpy as np
import polars as pl

from ...home import topic_history as state
from ...home.stored import Stored
from ...home.topic_history import Fit, Topic
from ...schema.lexicon import FOUND_TOPIC_MEMBERS, TOPICS
from ...transforms.lexicon.clustering import Space, find_centres, nearest, topic_count
from ...transforms.lexicon.naming import topic_phrases
from ..step import Step
from .declaring import table_asset
from .extraction import documents

# Topics are added each time the corpus has doubled.
GROWTH = 2
PAPERS_PER_FIT = 20_000
PAPERS_PER_BATCH = 10_000
PHRASES_IN_A_NAME = 3
# For a paper that shares no word with any topic.
OTHER = {"topic_id": "t0", "kind": "found", "name": "other", "key_phrases": []}


@table_asset
def topics(step: Step, papers: Stored, postings: Stored, key_phrases: Stored) -> None:
    """Place each new paper in a topic, and find more topics whenever the corpus has doubled."""
    home, workers = step.run.home, step.run.workers
    candidates = (
        papers.scan()
        .drop_nulls("abstract_hash")
        .join(documents(papers, postings), on="doc_id", how="semi")
        .select("doc_id", "paper_id")
        .collect()
    )
    fit = state.current_fit(home)
    known = state.placements(home, fit.epoch)
    unplaced = candidates.join(known, on="paper_id", how="anti").sort("doc_id")
    if not unplaced.is_empty():
        kept = known.join(candidates, on="paper_id", how="semi")
        # Papers that were forgotten since the last fit make room for new topics too.
        if len(candidates) >= GROWTH * min(fit.papers, len(kept)):
            wanted = topic_count(len(candidates)) - kept["topic_id"].n_unique()
            fit = workers.call(partial(_add_topics, postings, key_phrases, fit, candidates, wanted))
            state.record_fit(home, fit)
        batches = unplaced.iter_slices(PAPERS_PER_BATCH)
        placed = pl.concat(workers.map(partial(_place, postings, fit), batches))
        state.record_placements(home, fit.epoch, placed)
        known = pl.concat([known, placed.drop("doc_id")])

    saved = (
        {"topic_id": f"saved:{name}", "kind": "saved", "name": name, "key_phrases": queries}
        for name, queries in step.run.settings.topics.searches.items()
    )
    rows = {
        TOPICS.name: pl.DataFrame([OTHER, *map(_row, fit.topics), *saved], TOPICS.schema),
        FOUND_TOPIC_MEMBERS.name: candidates.join(known, on="paper_id").sort("doc_id"),
    }
    step.replace(partial(dict, rows))


def _add_topics(
    index: Stored, key_phrases: Stored, fit: Fit, papers: pl.DataFrame, wanted: int
) -> Fit:
    # Paper ids are hashes, so the first of them are a fair sample.
    sample = papers.sort("paper_id").head(PAPERS_PER_FIT).select("doc_id")
    postings = index.lookup(sample)
    space = Space.of(postings)
    vectors = space.vectors(sample["doc_id"], postings)
    fixed = space.dense([topic.centre for topic in fit.topics])
    centres = find_centres(vectors, wanted, fixed)

    labels = nearest(vectors, np.vstack([fixed, centres]))[0] - len(fixed)
    weights = [space.weights(centre) for centre in centres]
    phrases = topic_phrases(
        sample.with_columns(label=labels),
        key_phrases.select("doc_id", "phrase").lookup(sample),
        weights,
    )
    sizes = np.bincount(labels[labels >= 0])
    largest_first = [int(label) for label in np.argsort(-sizes, kind="stable") if sizes[label]]
    added = [
        Topic(number, phrases.get(label, []), len(papers), weights[label])
        for number, label in enumerate(largest_first, start=fit.last_number + 1)
    ]
    return Fit(fit.epoch, len(papers), fit.last_number + len(added), space.idf, fit.topics + added)


def _place(postings: Stored, fit: Fit, papers: pl.DataFrame) -> pl.DataFrame:
    space = Space(fit.idf)
    centres = space.dense([topic.centre for topic in fit.topics])
    vectors = space.vectors(papers["doc_id"], postings.lookup(papers.select("doc_id")))
    labels, cosines = nearest(vectors, centres)
    topic_ids = pl.Series([OTHER["topic_id"], *(topic.topic_id for topic in fit.topics)])
    return papers.with_columns(
        topic_id=topic_ids.gather(labels + 1),
        closeness=pl.Series(cosines, dtype=pl.Float64).round(3),
    )


def _row(topic: Topic) -> dict[str, object]:
    return {
        "topic_id": topic.topic_id,
        "kind": "found",
        "name": ", ".join(topic.key_phrases[:PHRASES_IN_A_NAME]) or f"topic {topic.number}",
        "key_phrases": topic.key_phrases,
        "fitted_on_papers": topic.fitted_on_papers,
    }
