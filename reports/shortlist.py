"""The few new papers that a reader is likeliest to want, in Markdown."""

from datetime import date

import duckdb
import numpy as np

from . import markdown
from .cell_values import Row
from .digest import missing_papers, nothing_new
from .lookups import cards, records
from .taste import Marks, log_odds
from .vectors import Matrix, Vectors

QUESTIONS = 3
DOUBTFUL_PAPERS = 30
WORDS_OF_CONTRIBUTION, WORDS_OF_LIKED = 32, 8
# Without a like, a paper this close to a disliked one is left out.
TOO_CLOSE = 0.6


def write_shortlist(
    db: duckdb.DuckDBPyConnection, since: date, topic_id: str | None, top: int, marks: Marks
) -> str:
    new = records(db, "digest_candidates", since=since, topic_id=topic_id)
    marked = {*marks.liked, *marks.disliked}
    topics = {each["paper_id"]: each["topic"] for each in new if each["paper_id"] not in marked}
    papers, liked = Vectors.of_papers(db, list(topics)), Vectors.of_papers(db, marks.liked)
    how_many = markdown.counted(len(new), "new paper")
    if not new:
        blocks = [nothing_new(db, topic_id)]
    elif not topics:
        blocks = [f"{how_many}, and you have marked them all."]
    elif liked.ids and papers.ids:
        blocks = _by_taste(db, papers, liked, log_odds(db, marks, papers), top)
        basis = f"{len(marks.liked):,} liked and {len(marks.disliked):,} disliked"
        blocks.insert(0, f"The best of {how_many}, going by your marks ({basis}).")
    else:
        blocks = [
            f"A choice across the topics of {how_many}. To have them ranked for you, mark a few"
            " with `paperhouse like PAPER…`.",
            _across_topics(db, topics, papers, Vectors.of_papers(db, marks.disliked), top),
        ]
    return markdown.document([f"# New since {since}", *blocks, *missing_papers(db, since)])


def _across_topics(
    db: duckdb.DuckDBPyConnection,
    topics: dict[str, str | None],
    papers: Vectors,
    disliked: Vectors,
    top: int,
) -> str:
    shunned = set()
    if papers.ids and disliked.ids:
        is_close = (papers.rows @ disliked.rows.T).max(axis=1) >= TOO_CLOSE
        shunned = {papers.ids[row] for row in np.flatnonzero(is_close)}
    chosen = sorted(topics, key=shunned.__contains__)[:top]
    shown = cards(db, chosen)
    return "\n".join(
        _entry(shown[each], (topic := topics[each]) and f"Topic: {markdown.text(topic)}")
        for each in chosen
    )


def _by_taste(
    db: duckdb.DuckDBPyConnection, papers: Vectors, liked: Vectors, odds: Matrix, top: int
) -> list[str]:
    ranked = np.argsort(-odds, kind="stable").tolist()
    best, asked = ranked[:top], _least_sure(ranked[top:], odds, papers.rows)
    nearest = [liked.ids[at] for at in (papers.rows[best] @ liked.rows.T).argmax(axis=1)]
    shown = cards(db, [*(papers.ids[row] for row in best + asked), *nearest])
    entries = (
        _entry(
            shown[papers.ids[row]],
            f"Near: {markdown.shortened(shown[near]['name'] or near, WORDS_OF_LIKED)} (`{near}`)",
        )
        for row, near in zip(best, nearest, strict=True)
    )
    questions = [
        "## Would you read these?",
        "The ranking is least sure of them. Answer with `paperhouse like [--dislike] PAPER`.",
        "\n".join(markdown.entry(shown[papers.ids[row]], has_venue=False) for row in asked),
    ]
    return ["\n".join(entries), *(questions if asked else [])]


def _least_sure(rest: list[int], odds: Matrix, rows: Matrix) -> list[int]:
    """Of the papers nearest to even odds, a few that differ, so that each answer counts."""
    doubtful = sorted(rest, key=lambda row: abs(odds[row]))[
        : min(DOUBTFUL_PAPERS, len(rest) // 4 + 3)
    ]
    asked = doubtful[:1]
    while len(asked) < min(QUESTIONS, len(doubtful)):
        others = (row for row in doubtful if row not in asked)
        asked.append(min(others, key=lambda row: (rows[asked] @ rows[row]).max()))
    return asked


def _entry(paper: Row, reason: str | None) -> str:
    return markdown.entry(
        paper,
        paper["contribution"] and markdown.shortened(paper["contribution"], WORDS_OF_CONTRIBUTION),
        paper["best_claim"] and f"Result: {markdown.text(paper['best_claim'])}",
        paper["code_url"] and markdown.link("Code", paper["code_url"]),
        reason,
    )
