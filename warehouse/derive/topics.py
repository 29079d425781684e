"""Give every paper with an abstract one of the topics found in the corpus."""

import numpy as np
import polars as pl

from ...home import topic_history as state
from ...home.topic_history import Fit, Topic
from ...schema.lexicon import FOUND_TOPIC_MEMBERS, TOPICS
from ...transforms.lexicon.clustering import Space, find_centres, nearest, topic_count
from ...transforms.lexicon.naming import topic_phrases
from ...transforms.parallel import map_in_threads
from ..draft import Draft

# Topics are added each time the corpus has doubled.
GROWTH = 2
PAPERS_PER_FIT = 20_000
PAPERS_PER_BATCH = 10_000
PHRASES_IN_A_NAME = 3
# For a paper that shares no word with any topic.
OTHER = {"topic_id": "t0", "kind": "found", "name": "other", "key_phrases": []}


def update(draft: Draft) -> None:
    papers = draft.query("derive/topic_candidates")
    fit = state.current_fit(draft.home)
    known = state.placements(draft.home, fit.epoch)
    unplaced = papers.select("doc_id", "paper_id").join(known, on="paper_id", how="anti")
    if not unplaced.is_empty():
        kept = known.join(papers, on="paper_id", how="semi")
        # Papers that were forgotten since the last fit make room for new topics too.
        if len(papers) >= GROWTH * min(fit.papers, len(kept)):
            wanted = topic_count(len(papers)) - kept["topic_id"].n_unique()
            fit = _add_topics(draft, fit, papers, wanted)
            state.record_fit(draft.home, fit)
        placed = _place(draft, fit, unplaced.sort("doc_id"))
        state.record_placements(draft.home, fit.epoch, placed)
        known = pl.concat([known, placed.drop("doc_id")])

    members = papers.rename({"topic_id": "published"}).join(known, on="paper_id").sort("doc_id")
    if (members["published"] != members["topic_id"]).any():
        draft.replace(FOUND_TOPIC_MEMBERS, members)
    else:
        draft.append(FOUND_TOPIC_MEMBERS, members.filter(pl.col("published").is_null()))
    found = pl.DataFrame([OTHER, *map(_row, fit.topics)], TOPICS.schema)
    draft.replace(TOPICS, pl.concat([found, draft.read(TOPICS).filter(kind="saved")]))


def _add_topics(draft: Draft, fit: Fit, papers: pl.DataFrame, wanted: int) -> Fit:
    # Paper ids are hashes, so the first of them are a fair sample.
    sample = papers.head(PAPERS_PER_FIT).select("doc_id")
    postings = draft.query("derive/document_postings", wanted=sample)
    space = Space.of(postings)
    vectors = space.vectors(sample["doc_id"], postings)
    fixed = space.dense([topic.centre for topic in fit.topics])
    centres = find_centres(vectors, wanted, fixed)

    labels = nearest(vectors, np.vstack([fixed, centres]))[0] - len(fixed)
    weights = [space.weights(centre) for centre in centres]
    phrases = topic_phrases(
        sample.with_columns(label=labels),
        draft.query("derive/document_phrases", wanted=sample),
        weights,
    )
    sizes = np.bincount(labels[labels >= 0])
    largest_first = [int(label) for label in np.argsort(-sizes, kind="stable") if sizes[label]]
    added = [
        Topic(number, phrases.get(label, []), len(papers), weights[label])
        for number, label in enumerate(largest_first, start=fit.last_number + 1)
    ]
    return Fit(fit.epoch, len(papers), fit.last_number + len(added), space.idf, fit.topics + added)


def _place(draft: Draft, fit: Fit, papers: pl.DataFrame) -> pl.DataFrame:
    space = Space(fit.idf)
    centres = space.dense([topic.centre for topic in fit.topics])
    batches = (
        (wanted["doc_id"], draft.query("derive/document_postings", wanted=wanted))
        for wanted in papers.select("doc_id").iter_slices(PAPERS_PER_BATCH)
    )
    found = map_in_threads(lambda batch: nearest(space.vectors(*batch), centres), batches)
    labels, cosines = map(np.concatenate, zip(*found, strict=True))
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
