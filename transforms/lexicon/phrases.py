"""A document's key phrases, from its own text alone.

As in RAKE (Rose et al., 2010), candidates are the runs of words between punctuation and filler.
A piece of a longer phrase counts only where it also occurs outside it, as in the C-value
(Frantzi et al., 2000).
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..arrays import Flags, Indices, number_groups, opens_run, place_in_run
from .word_classes import LONGEST_WORD, classify
from .words import Words

PHRASES_PER_DOCUMENT = 10
TITLE_WEIGHT = 2
# By number of words. One word says less than two, and four are often an accident.
LENGTH_WEIGHTS = {1: 0.35, 2: 1.0, 3: 1.1, 4: 0.9}
NAME_WEIGHT = 0.9
HASH_MULTIPLIER = 0x9E3779B1
# What a hyphen adds to a term that it leaves the same. "Self-" or "-free" would make it another.
SUFFIX = r"(?i)-(?:[a-z]{2,}ed|aware|centric|driven|level|like|specific|style|type)$"

Columns = dict[str, NDArray[Any]]


def phrases(words: Words) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The key phrases (doc_id, rank, phrase, phrase_id), and all uses (phrase_id, doc_id).

    Trends count uses, since a phrase's place among a paper's best depends on its rivals there.
    """
    vocabulary = classify(words.vocabulary)
    vocabulary = vocabulary.hstack(_hashed_letters(vocabulary["singular"]))
    tokens = _content_words(words.tokens, vocabulary)
    candidates, uses = [], _uses_before_suffixes(tokens, words.vocabulary)
    covered_to = np.full(len(tokens["run"]), -1)
    for length in sorted(LENGTH_WEIGHTS, reverse=True):
        spans = _spans(tokens, length)
        uses.append(_packed(spans.phrase_id, tokens["doc_id"][spans.start]))
        found, recurring = _scored(spans, tokens, covered_to)
        candidates.append(found)
        # The pieces of a recurring phrase earn nothing from its words.
        covered_to[recurring] = np.maximum(covered_to[recurring], recurring + length - 1)
        covered_to = np.maximum.accumulate(covered_to)
    best = _best(pl.concat(candidates))
    spelled = best.with_columns(phrase=_spell(best, pl.Series(tokens["word_id"]), vocabulary))
    # Sorting the two as one number is several times faster than `unique` and `sort`.
    pairs = np.sort(np.concatenate(uses))
    pairs = pairs[opens_run(pairs)]
    return spelled, pl.DataFrame({"phrase_id": pairs >> 32, "doc_id": pairs.astype(np.int32)})


def _best(candidates: pl.DataFrame) -> pl.DataFrame:
    """Each document's phrases by score, and then as they appear."""
    doc_id, phrase_id, start, length = (
        candidates[name].to_numpy() for name in ("doc_id", "phrase_id", "start", "length")
    )
    order = np.argsort(start * (max(LENGTH_WEIGHTS) + 1) + length, kind="stable")
    worse = candidates["score"].rank("dense", descending=True).to_numpy()
    order = order[np.argsort(_packed(doc_id, worse)[order], kind="stable")]
    # "Pre training" and "pretraining" are one phrase, of two lengths.
    order = order[_firsts(number_groups(_packed(doc_id, phrase_id)[order]))]
    rank = place_in_run(doc_id[order]) + 1
    is_best = rank <= PHRASES_PER_DOCUMENT
    return candidates[order[is_best]].with_columns(rank=rank[is_best])


def _uses_before_suffixes(tokens: Columns, vocabulary: pl.DataFrame) -> list[NDArray[np.uint64]]:
    """The "deep learning" of "deep learning-based", and the name of "LoRA-tuned"."""
    written = pl.col("written").str
    stems = classify(
        vocabulary.filter(written.contains(SUFFIX)).with_columns(written.replace(SUFFIX, ""))
    )
    stem_of_word = np.full(len(vocabulary), -1, np.int32)
    stem_of_word[stems["word_id"].to_numpy()] = np.arange(len(stems))
    stem = stem_of_word.take(tokens["word_id"])
    end, run = np.flatnonzero(stem >= 0), tokens["run"]
    phrase_id = _hashed_letters(stems["singular"])["word_hash"].to_numpy()[stem[end]]
    uses = [_packed(phrase_id, tokens["doc_id"][end])[stems["is_name"].to_numpy()[stem[end]]]]
    for back in range(1, max(LENGTH_WEIGHTS)):
        is_in_run = (end >= back) & (run.take(end - back, mode="clip") == run[end])
        end = end[is_in_run]
        phrase_id = _after_word(tokens, end - back, phrase_id[is_in_run])
        uses.append(_packed(phrase_id, tokens["doc_id"][end]))
    return uses


def _packed(high: NDArray[Any], low: NDArray[Any]) -> NDArray[np.uint64]:
    """Two numbers of 32 bits as one."""
    packed = high.astype(np.uint64)
    packed <<= 32
    packed |= low.astype(np.uint64)
    return packed


def _firsts(groups: Indices) -> Flags:
    """Whether each element is the first of its group."""
    rows, first = np.arange(len(groups)), np.full(groups.max(initial=0) + 1, len(groups))
    np.minimum.at(first, groups, rows)
    is_first: Flags = first.take(groups) == rows
    return is_first


def _hashed_letters(words: pl.Series) -> pl.DataFrame:
    """A polynomial hash of each word without its hyphens, and the factor that makes room for it.

    Hashes that are chained so depend on the letters alone, which makes "pre-training",
    "pre training" and "pretraining" one phrase. Unsigned arithmetic wraps round.
    """
    joined = words.str.replace_all("-", "", literal=True).to_numpy().astype(f"U{LONGEST_WORD}")
    letters = joined.view(np.uint32).reshape(len(words), LONGEST_WORD)
    powers = np.cumprod([1] + [HASH_MULTIPLIER] * LONGEST_WORD, dtype=np.uint32)
    lengths = np.count_nonzero(letters, axis=1)
    return pl.DataFrame({"word_hash": letters @ powers[:-1], "word_shift": powers[lengths]})


def _after_word(tokens: Columns, at: Indices, rest: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """The hash of each of these words, followed by what `rest` is the hash of."""
    hashed: NDArray[np.uint32] = tokens["word_hash"].take(at) + tokens["word_shift"].take(at) * rest
    return hashed


def _content_words(tokens: pl.DataFrame, vocabulary: pl.DataFrame) -> Columns:
    """The words that a phrase may have, each with the number of its run."""
    at = np.flatnonzero(vocabulary["is_content"].to_numpy().take(tokens["word_id"].to_numpy()))
    words = {column.name: column.to_numpy().take(at) for column in tokens}
    for name in ("is_specific", "is_name", "can_end", "word_hash", "word_shift"):
        words[name] = vocabulary[name].to_numpy().take(words["word_id"])
    # So many other tokens precede the word.
    run = at - np.arange(len(at))
    # A run's last possible ending: "tree search guided" ends at "search".
    endings = np.flatnonzero(words["can_end"])
    ends_run = np.zeros(len(at), np.bool_)
    ends_run[endings] = np.roll(opens_run(run[endings]), -1)
    return words | {"run": run, "opens_run": opens_run(run), "ends_run": ends_run}


@dataclass(frozen=True)
class Spans:
    """Stretches of so many words. Those of one phrase in one document share a `group`."""

    length: int
    start: Indices
    phrase_id: NDArray[np.uint32]
    group: Indices


def _spans(tokens: Columns, length: int) -> Spans:
    """Every stretch of this many words that could be a phrase."""
    count, run = max(len(tokens["run"]) - length + 1, 0), tokens["run"]
    is_possible = tokens["can_end"][length - 1 :] & (run[length - 1 :] == run[:count])
    is_possible &= np.any([tokens["is_specific"][at : at + count] for at in range(length)], axis=0)
    start = np.flatnonzero(is_possible)
    phrase_id = tokens["word_hash"].take(start + length - 1)
    for at in reversed(range(length - 1)):
        phrase_id = _after_word(tokens, start + at, phrase_id)
    group = number_groups(_packed(tokens["doc_id"].take(start), phrase_id))
    if length == 1:
        # An ordinary word on its own is a subject only if the paper returns to it.
        kept = np.flatnonzero(tokens["is_name"].take(start) | (np.bincount(group) > 1).take(group))
        start, phrase_id, group = start[kept], phrase_id[kept], group[kept]
    return Spans(length, start, phrase_id, group)


def _scored(spans: Spans, tokens: Columns, covered_to: Indices) -> tuple[pl.DataFrame, Indices]:
    """Each candidate key phrase at its first span, and the starts of all spans that recur."""
    start, group, length = spans.start, spans.group, spans.length
    end = start + length - 1
    is_free = end > covered_to.take(start)
    free_count = np.bincount(group, is_free).take(group)
    if length == 1:
        stands_alone = tokens["is_name"].take(start) & (free_count > 0)
    else:
        stands_alone = tokens["opens_run"].take(start) & tokens["ends_run"].take(end)
    found = np.flatnonzero(stands_alone | (free_count > 1))
    found = found[_firsts(group[found])]
    weight = np.where(tokens["is_title"].take(start), TITLE_WEIGHT, 1)
    weights = np.bincount(group, is_free * weight)
    is_name = tokens["is_name"].take(start[found]) & (length == 1)
    candidates = {
        "doc_id": tokens["doc_id"].take(start[found]),
        "phrase_id": spans.phrase_id[found],
        "start": start[found],
        "length": np.full(len(found), length),
        "score": np.where(is_name, NAME_WEIGHT, LENGTH_WEIGHTS[length]) * weights[group[found]],
    }
    return pl.DataFrame(candidates), start[free_count > 1]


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
