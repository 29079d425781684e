"""Whether a day's abstracts use the words that the feed's abstracts usually do."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator

import polars as pl

from ...transforms.lexicon.wordlists import word_list
from .days import RECENT_DAYS, Day

ABSTRACTS_SAMPLED = 40
WORDS_KEPT = 120
USUAL_WORDS = 30
FEWEST_DAYS = 3
DAYS_BETWEEN_REVISIONS = 20


def sample_abstracts(records: pl.DataFrame) -> pl.DataFrame:
    """A few abstracts of each file. Their hashes choose them, so every run chooses alike."""
    distinct = records.drop_nulls("abstract_hash").unique(["file_id", "abstract_hash"])
    return distinct.filter(pl.col("abstract_hash").rank().over("file_id") <= ABSTRACTS_SAMPLED)


def tally_words(samples: pl.DataFrame) -> pl.DataFrame:
    """Each file's commonest words, from a row per file_id and sampled abstract."""
    words = pl.col("abstract").str.to_lowercase().str.extract_all("[a-z]{4,}").list.unique()
    return (
        samples.select("file_id", label=words)
        .explode("label")
        .group_by("file_id", "label")
        .agg(tally=pl.len())
        .filter(~pl.col("label").is_in(word_list("stop_words")))
        .sort("file_id", "tally", "label", descending=[False, True, False])
        .group_by("file_id", maintain_order=True)
        .head(WORDS_KEPT)
        .with_columns(kind=pl.lit("word"))
    )


def usual_word_shares(days: list[Day]) -> Iterator[float | None]:
    """For each day, the share of the feed's commonest words that an average abstract has."""
    recent: deque[dict[str, int]] = deque(maxlen=RECENT_DAYS)
    usual: list[str] = []
    days_learned = 0
    for day in days:
        words, sampled = day.tallies["word"], day.tallies["total"].get("sampled", 0)
        chances = len(usual) * sampled
        yield sum(words.get(word, 0) for word in usual) / chances if chances else None
        if sampled and day.is_fresh:
            recent.append(words)
            days_learned += 1
            if days_learned == FEWEST_DAYS or days_learned % DAYS_BETWEEN_REVISIONS == 0:
                usual = _commonest(recent)


def _commonest(days: Iterable[dict[str, int]]) -> list[str]:
    totals: Counter[str] = Counter()
    for words in days:
        totals.update(words)
    return [word for word, _ in totals.most_common(USUAL_WORDS)]
