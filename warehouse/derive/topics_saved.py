"""The topics that the user defines as searches, under `[topics.searches]` in the settings."""

from collections.abc import Iterator

import polars as pl

from ...schema.lexicon import SAVED_TOPIC_MEMBERS, TOPICS
from ...transforms.lexicon.queries import quoted_phrases, required_terms, with_phrases
from ..draft import Draft

DOCUMENTS_PER_BATCH = 10_000


def update(draft: Draft) -> None:
    topics = draft.read(TOPICS)
    before = topics.filter(kind="saved")
    now = pl.DataFrame(
        [
            {"topic_id": f"saved:{name}", "kind": "saved", "name": name, "key_phrases": queries}
            for name, queries in draft.settings.topics.searches.items()
        ],
        TOPICS.schema,
    )
    unchanged = now.join(before, on=["topic_id", "key_phrases"], how="semi")["topic_id"].to_list()
    outdated = before.filter(~pl.col("topic_id").is_in(unchanged))
    draft.delete(SAVED_TOPIC_MEMBERS, outdated.select("topic_id"))

    for topic_id, queries in now.select("topic_id", "key_phrases").rows():
        first_doc = draft.first_new_doc if topic_id in unchanged else 0
        matches = [batch for query in queries for batch in _matches(draft, query, first_doc)]
        if matches:
            members = pl.concat(matches).unique().with_columns(topic_id=pl.lit(topic_id))
            draft.append(SAVED_TOPIC_MEMBERS, members)
    if not now.equals(before):
        draft.replace(TOPICS, pl.concat([topics.filter(kind="found"), now]))


def _matches(draft: Draft, query: str, first_doc: int) -> Iterator[pl.DataFrame]:
    candidates = draft.query(
        "derive/documents_with_terms", wanted=required_terms(query), first_doc=first_doc
    )
    phrases = quoted_phrases(query)
    for batch in candidates.iter_slices(DOCUMENTS_PER_BATCH):
        if phrases:
            yield with_phrases(draft.query("derive/document_texts", wanted=batch), phrases)
        else:
            yield batch
