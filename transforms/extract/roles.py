"""Give each sentence a role: first from its own words, then in the light of its neighbours."""

import numpy as np
import polars as pl

from ..arrays import highest_so_far, opens_run
from .linear import Scores, load_model, softmax
from .phrases import tagged
from .wordlists import DATA, any_of

ROLES = ["background", "objective", "method", "result", "other"]
WORDS_MODEL = DATA / "role_words.parquet"
CONTEXT_MODEL = DATA / "role_context.parquet"
OPENING_WORDS = 4
MIN_HEADINGS = 3
# The training abstracts predate the habit of ending with "Code is available at ...".
ONLY_A_LINK = r"^[ -$&-~]{0,100}(?:https?://|github\.com/)[!-~]+(?: [!-~]+){0,2}$"


def assign_roles(sentences: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Add `role` to the sentences, whose `words` come from `words_of`."""
    alone = load_model(WORDS_MODEL).scores(word_features(sentences, words), sentences.height)
    in_context = load_model(CONTEXT_MODEL).dense_scores(context_features(sentences, alone))
    likeliest = pl.Series(ROLES).gather(in_context.argmax(axis=1))
    role = pl.coalesce(
        pl.when(pl.col("text").str.contains(ONLY_A_LINK)).then(pl.lit("other")),
        _roles_by_heading(sentences),
        likeliest,
    )
    return sentences.with_columns(role=role)


def _roles_by_heading(sentences: pl.DataFrame) -> pl.Series:
    """In a structured abstract ("Methods: ... Results: ..."), the authors have given the roles."""
    headings = "|".join(f"(?P<{role}>{any_of('role_headings', role)})" for role in ROLES)
    pattern = rf"(?i)^(?:{headings})(?:(?: and | ?[&/] ?|, )[a-z /]{{1,30}})? ?(?::|\.$)"
    opening = pl.col("text").str.head(60)
    found = pl.when(opening.str.contains(pattern)).then(opening).str.extract_groups(pattern)
    heading = pl.coalesce(pl.when(pl.col(role).is_not_null()).then(pl.lit(role)) for role in ROLES)
    is_structured = pl.col("role").count().over("doc_id") >= MIN_HEADINGS
    return (
        sentences.select("doc_id", found.struct.unnest())
        .select("doc_id", role=heading)
        .select(pl.when(is_structured).then(pl.col("role").forward_fill().over("doc_id")))
        .to_series()
    )


def word_features(sentences: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Words and pairs, damped in long sentences, and where the sentence stands."""
    lengths = np.bincount(words["row"].to_numpy(), minlength=sentences.height)
    damped = words.with_columns(value=pl.Series(2 / np.sqrt(lengths + 10)).gather(words["row"]))
    opening = damped.filter(pl.col("place") < OPENING_WORDS)
    position, count = pl.col("position"), pl.len().over("doc_id")
    places = {
        "from start": position.clip(upper_bound=8),
        "from end": (count - position).clip(upper_bound=6),
        "fifth": (position - 1) * 5 // count,
        "length": pl.lit(pl.Series(lengths // 4)).clip(upper_bound=8),
    }
    numbered = sentences.with_row_index("row")
    return pl.concat(
        [
            damped.select("row", feature="word", value="value"),
            damped.select("row", feature="pair", value="value"),
            opening.select("row", feature=tagged("opening", pl.col("word")), value="value"),
            *(
                numbered.select("row", feature=tagged(name, place.cast(pl.UInt64)), value=1.0)
                for name, place in places.items()
            ),
        ]
    )


def context_features(sentences: pl.DataFrame, scores: Scores) -> pl.DataFrame:
    """What the first pass made of a sentence, its neighbours, and all before and after it."""
    shares = softmax(scores)
    opens = opens_run(sentences["doc_id"].to_numpy())
    paper, starts = np.cumsum(opens) - 1, np.flatnonzero(opens)

    def neighbour(values: Scores, step: int) -> Scores:
        at = np.arange(len(paper)) - step
        is_there = (at >= 0) & (at < len(paper)) & (paper.take(at, mode="clip") == paper)
        near: Scores = values.take(at, axis=0, mode="clip") * is_there[:, None]
        return near

    means = np.add.reduceat(shares, starts) / np.bincount(paper)[:, None]
    views = {
        "own": shares,
        "log": np.log(shares + 0.01) / 3,
        "previous": neighbour(shares, 1),
        "second previous": neighbour(shares, 2),
        "next": neighbour(shares, -1),
        "second next": neighbour(shares, -2),
        "most before": neighbour(highest_so_far(shares, paper[:, None]), 1),
        "most after": neighbour(highest_so_far(shares[::-1], -paper[::-1, None])[::-1], -1),
        "mean": means[paper],
    }
    names = [f"{view} {role}" for view in views for role in ROLES]
    return pl.DataFrame(np.hstack([*views.values()]), names, orient="row")
