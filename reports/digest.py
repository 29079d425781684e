"""What is new since a day, in Markdown."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import Any
from urllib.parse import quote

import duckdb

from .lookups import records

MARKUP = re.compile(r"[\\`*_\[\]<>|~$&#]")
MOST_INCIDENTS = 5


def write_digest(
    db: duckdb.DuckDBPyConnection, since: date, topic_id: str | None, papers_per_topic: int
) -> str:
    """Papers are new by `first_seen`: a revision of an older paper is not."""
    papers = records(db, "digest_papers", since=since, topic_id=topic_id, most=papers_per_topic)
    blocks = [f"# New since {since}"]
    if papers:
        total = papers[0]["all_papers"]
        blocks.append(f"{total:,} new paper{'' if total == 1 else 's'}. Results are self-reported.")
    else:
        [(latest,)] = map(dict.values, records(db, "latest_arrival"))
        newest = f" The newest in the warehouse arrived on {latest}." if latest else ""
        blocks.append(f"No new papers{' in this topic' if topic_id else ''}.{newest}")
    blocks += _most_named(records(db, "digest_entities", since=since, topic_id=topic_id))
    blocks += _incidents(records(db, "digest_incidents", since=since))
    for _, members in groupby(papers, key=lambda paper: paper["topic_id"]):
        blocks += _topic(list(members))
    return "\n\n".join(blocks)


def _most_named(entities: list[dict[str, Any]]) -> Iterator[str]:
    for kind, label in (("method", "methods"), ("dataset", "data sets")):
        named = [f"{_text(e['name'])} ({e['papers']:,})" for e in entities if e["type"] == kind]
        if named:
            yield f"Most named {label}: {', '.join(named)}."


def _incidents(incidents: list[dict[str, Any]]) -> Iterator[str]:
    if incidents:
        lines = [
            f"- {_text(each['feed'])}, {each['first_day']}: {_text(each['message'])}"
            for each in incidents[:MOST_INCIDENTS]
        ]
        if left := len(incidents[MOST_INCIDENTS:]):
            lines.append(f"- {left:,} more in the view `incidents`.")
        yield "Papers may be missing, since feeds had incidents:"
        yield "\n".join(lines)


def _topic(papers: list[dict[str, Any]]) -> Iterator[str]:
    total = papers[0]["topic_papers"]
    yield f"## {_text(papers[0]['topic'])} ({total:,})"
    yield "\n".join(map(_paper, papers))
    if total > len(papers):
        yield f"And {total - len(papers):,} more."


def _paper(paper: dict[str, Any]) -> str:
    address = (
        (paper["arxiv_id"] and f"https://arxiv.org/abs/{paper['arxiv_id']}")
        or (paper["doi"] and f"https://doi.org/{paper['doi']}")
        or paper["url"]
    )
    name = _text(paper["name"] or paper["paper_id"])
    edition = (paper["venue"], paper["year"], paper["standing"])
    venue = paper["venue"] and " ".join(str(part) for part in edition if part)
    about = ", ".join(filter(None, [venue and _text(venue), f"`{paper['paper_id']}`"]))
    details = [
        paper["contribution"] and _text(paper["contribution"]),
        paper["best_claim"] and f"Result: {_text(paper['best_claim'])}",
        paper["code_url"] and _link("Code", paper["code_url"]),
    ]
    heading = f"- **{_link(name, address) if address else name}** ({about})"
    return "\n  - ".join([heading, *filter(None, details)])


def _link(label: str, address: str) -> str:
    return f"[{label}]({quote(address, safe=':/?#@!&=+,;%')})"


def _text(text: str) -> str:
    """A paper's words must not become mark-up."""
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
