"""What is new since a day, in Markdown."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import Any

import duckdb

from .lookups import records
from .markdown import counted, document, entry, link, text

MOST_INCIDENTS = 5


def write_digest(
    db: duckdb.DuckDBPyConnection, since: date, topic_id: str | None, papers_per_topic: int
) -> str:
    """Papers are new by `first_seen`: a revision of an older paper is not."""
    papers = records(db, "digest_papers", since=since, topic_id=topic_id, most=papers_per_topic)
    blocks = [f"# New since {since}"]
    if papers:
        blocks.append(
            f"{counted(papers[0]['all_papers'], 'new paper')}. Results are self-reported."
        )
    else:
        blocks.append(nothing_new(db, topic_id))
    blocks += _most_named(records(db, "digest_entities", since=since, topic_id=topic_id))
    blocks += missing_papers(db, since)
    for _, members in groupby(papers, key=lambda paper: paper["topic_id"]):
        blocks += _topic(list(members))
    return document(blocks)


def nothing_new(db: duckdb.DuckDBPyConnection, topic_id: str | None) -> str:
    [(latest,)] = map(dict.values, records(db, "latest_arrival"))
    newest = f" The newest in the warehouse arrived on {latest}." if latest else ""
    return f"No new papers{' in this topic' if topic_id else ''}.{newest}"


def _most_named(entities: list[dict[str, Any]]) -> Iterator[str]:
    for kind, label in (("method", "methods"), ("dataset", "data sets")):
        named = [f"{text(e['name'])} ({e['papers']:,})" for e in entities if e["type"] == kind]
        if named:
            yield f"Most named {label}: {', '.join(named)}."


def missing_papers(db: duckdb.DuckDBPyConnection, since: date) -> Iterator[str]:
    if incidents := records(db, "digest_incidents", since=since):
        lines = [
            f"- {text(each['feed'])}, {each['first_day']}: {text(each['message'])}"
            for each in incidents[:MOST_INCIDENTS]
        ]
        if left := len(incidents[MOST_INCIDENTS:]):
            lines.append(f"- {left:,} more in the view `incidents`.")
        yield "Papers may be missing, since feeds had incidents:"
        yield "\n".join(lines)


def _topic(papers: list[dict[str, Any]]) -> Iterator[str]:
    total = papers[0]["topic_papers"]
    yield f"## {text(papers[0]['topic'])} ({total:,})"
    yield "\n".join(map(_paper, papers))
    if total > len(papers):
        yield f"And {total - len(papers):,} more."


def _paper(paper: dict[str, Any]) -> str:
    return entry(
        paper,
        paper["contribution"] and text(paper["contribution"]),
        paper["best_claim"] and f"Result: {text(paper['best_claim'])}",
        paper["code_url"] and link("Code", paper["code_url"]),
    )
