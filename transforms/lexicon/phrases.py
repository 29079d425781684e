"""A document's key phrases, from its own text alone.

As in RAKE (Rose et al., 2010), candidates are the runs of words between punctuation and filler.
A piece of a longer phrase counts only where it also occurs outside it, as in the C-value
(Frantzi et al., 2000).
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from ..arrays import Indices, Packed, distinct, is_first_of_group, number_groups, pack, place_in_run
from ..hashing import ShortHashes
from ..lookup import places_among
from .content_words import ContentWords, hashed_letters
from .word_classes import classify
from .words import Words

PHRASES_PER_DOCUMENT = 10
TITLE_WEIGHT = 2
# By number of words. One word says less than two, and four are often an accident.
LENGTH_WEIGHTS = {1: 0.35, 2: 1.0, 3: 1.1, 4: 0.9}
NAME_WEIGHT = 0.9
# What a hyphen adds to a term that it leaves the same. "Self-" or "-free" would make it another.
SUFFIX = r"(?i)-(?:[a-z]{2,}ed|aware|centric|driven|level|like|specific|style|type)$"


@dataclass(frozen=True)
class Spans:
    """Stretches of so many words. Those of one phrase in one document share a `group`."""

    length: int
    start: Indices
    phrase_id: ShortHashes
    group: Indices


def phrases(words: Words) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The key phrases (doc_id, rank, phrase, phrase_id), and all uses (phrase_id, doc_id).

    Trends count uses, since a phrase's place among a paper's best depends on its rivals there.
    """
    vocabulary = classify(words.vocabulary)
    content = ContentWords.of(words.tokens, vocabulary)
    candidates, uses = [], _uses_before_suffixes(content, words.vocabulary)
    covered_to = np.full(len(content), -1)
    for length in sorted(LENGTH_WEIGHTS, reverse=True):
        spans = _spans(content, length)
        uses.append(pack(spans.phrase_id, content.doc_id[spans.start]))
        found, recurring = _scored(spans, content, covered_to)
        candidates.append(found)
        # The pieces of a recurring phrase earn nothing from its words.
        covered_to[recurring] = np.maximum(covered_to[recurring], recurring + length - 1)
        covered_to = np.maximum.accumulate(covered_to)
    best = _best(pl.concat(candidates))
    spelled = best.with_columns(phrase=_spell(best, pl.Series(content.word_id), vocabulary))
    pairs = distinct(np.concatenate(uses))
    return spelled, pl.DataFrame({"phrase_id": pairs >> 32, "doc_id": pairs.astype(np.int32)})


def _uses_before_suffixes(content: ContentWords, vocabulary: pl.DataFrame) -> list[Packed]:
    """The "deep learning" of "deep learning-based", and the name of "LoRA-tuned"."""
    written = pl.col("written").str
    stems = classify(
        vocabulary.filter(written.contains(SUFFIX)).with_columns(written.replace(SUFFIX, ""))
    )
    stem = places_among(pl.Series(content.word_id), stems["word_id"])
    end = np.flatnonzero(stem >= 0)
    stem = stem[end]
    phrase_id = hashed_letters(stems["singular"])["word_hash"].to_numpy()[stem]
    uses = [pack(phrase_id, content.doc_id[end])[stems["is_name"].to_numpy()[stem]]]
    for back in range(1, max(LENGTH_WEIGHTS)):
        is_in_run = ~content.opens_run[end - back + 1]
        end = end[is_in_run]
        phrase_id = content.followed_by(end - back, phrase_id[is_in_run])
        uses.append(pack(phrase_id, content.doc_id[end]))
    return uses


def _spans(content: ContentWords, length: int) -> Spans:
    """Every stretch of this many words that could be a phrase."""
    count, run = max(len(content) - length + 1, 0), content.run
    is_possible = content.can_end[length - 1 :] & (run[length - 1 :] == run[:count])
    is_possible &= np.any([content.is_specific[at : at + count] for at in range(length)], axis=0)
    start = np.flatnonzero(is_possible)
    phrase_id = content.word_hash.take(start + length - 1)
    for at in reversed(range(length - 1)):
        phrase_id = content.followed_by(start + at, phrase_id)
    group = number_groups(pack(content.doc_id.take(start), phrase_id))
    if length == 1:
        # An ordinary word on its own is a subject only if the paper returns to it.
        kept = np.flatnonzero(content.is_name.take(start) | (np.bincount(group) > 1).take(group))
        start, phrase_id, group = start[kept], phrase_id[kept], group[kept]
    return Spans(length, start, phrase_id, group)


def _scored(
    spans: Spans, content: ContentWords, covered_to: Indices
) -> tuple[pl.DataFrame, Indices]:
    """Each candidate key phrase at its first span, and the starts of all spans that recur."""
    start, group, length = spans.start, spans.group, spans.length
    end = start + length - 1
    is_free = end > covered_to.take(start)
    free_count = np.bincount(group, is_free).take(group)
    weight = np.where(content.is_title.take(start), TITLE_WEIGHT, 1)
    free_weights = np.bincount(group, is_free * weight)
    if length == 1:
        counts_once = content.is_name.take(start) & (free_count > 0)
    else:
        counts_once = content.opens_run.take(start) & content.ends_run.take(end)
    found = np.flatnonzero(counts_once | (free_count > 1))
    found = found[is_first_of_group(group[found])]
    is_name = content.is_name.take(start[found]) & (length == 1)
    worth = np.where(is_name, NAME_WEIGHT, LENGTH_WEIGHTS[length])
    candidates = {
        "doc_id": content.doc_id.take(start[found]),
        "phrase_id": spans.phrase_id[found],
        "start": start[found],
        "length": np.full(len(found), length),
        "score": worth * free_weights[group[found]],
    }
    return pl.DataFrame(candidates), start[free_count > 1]


def _best(candidates: pl.DataFrame) -> pl.DataFrame:
    """Each document's phrases by score, and then as they appear."""
    doc_id, phrase_id, start, length = (
        candidates[name].to_numpy() for name in ("doc_id", "phrase_id", "start", "length")
    )
    standing = candidates["score"].rank("dense", descending=True).to_numpy()
    order = np.argsort(pack(start, length), kind="stable")
    order = order[np.argsort(pack(doc_id, standing)[order], kind="stable")]
    # "Pre training" and "pretraining" are one phrase, of two lengths.
    order = order[is_first_of_group(number_groups(pack(doc_id, phrase_id)[order]))]
    rank = place_in_run(doc_id[order]) + 1
    is_best = rank <= PHRASES_PER_DOCUMENT
    return candidates[order[is_best]].with_columns(rank=rank[is_best])


def _spell(phrases: pl.DataFrame, word_ids: pl.Series, vocabulary: pl.DataFrame) -> pl.Expr:
    def word_at(offset: pl.Expr, form: str) -> pl.Series:
        places = phrases.select(pl.col("start") + offset).to_series()
        return vocabulary[form].gather(word_ids.gather(places))

    last = pl.col("length") - 1
    inner = [
        pl.when(last > at).then(word_at(last.clip(upper_bound=at), "lower"))
        for at in range(max(LENGTH_WEIGHTS) - 1)
    ]
    return pl.concat_str(*inner, word_at(last, "singular"), separator=" ", ignore_nulls=True)
