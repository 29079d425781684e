"""Describe each number by its form and its surroundings."""

import numpy as np
import polars as pl

from ...arrays import Indices, earliest, latest
from .model import Attributes
from .skeleton import CHANGES, VERBS, Skeleton
from .tokens import TaggedTokens, code, is_tagged

MAGNITUDES = [0.0001, 0.051, 1, 1.0001, 5, 10, 25, 50, 100, 100.0001, 1000, 1900, 2100]


def describe_numbers(tokens: TaggedTokens, skeleton: Skeleton, token: Indices) -> Attributes:
    return (
        _form(tokens, skeleton, token)
        | _neighbours(tokens, skeleton, token)
        | _yardsticks(tokens, skeleton, token)
        | _series(tokens, skeleton, token)
        | _clause(tokens, skeleton, token)
    )


def _form(tokens: TaggedTokens, skeleton: Skeleton, token: Indices) -> Attributes:
    words = tokens.words[tokens.word[token]]
    decimals = pl.col("text").str.extract(r"\.([0-9]{1,4})").str.len_chars().fill_null(0)
    value, size = words["value"].to_numpy(), skeleton.list_size[token]
    return {
        "bias": np.zeros(len(token), np.int64),
        "unit": skeleton.unit[token],
        "is_points": words["is_points"].to_numpy(),
        "has_suffix": words["text"].str.contains(r"\D$").to_numpy(),
        "has_measure": words["text"].str.contains(r"\pL$").to_numpy()
        | tokens.has_tag("measure")[token + 1],
        "decimals": words.select(decimals).to_series().to_numpy(),
        "is_whole": ~words["text"].str.contains(".", literal=True).to_numpy(),
        "is_round": value % 5 == 0,
        "sign": tokens.has_tag("sign")[token - 1],
        "scale": skeleton.scale[token],
        "magnitude": np.digitize(value, MAGNITUDES),
        "is_listed": size > 1,
        "is_later_item": skeleton.place[token] > 0,
    }


def _neighbours(tokens: TaggedTokens, skeleton: Skeleton, token: Indices) -> Attributes:
    """`word` and `tag` count tokens from the number; `chunk` and `head` count chunks."""
    steps, chunk = np.arange(1, 9), skeleton.chunk[token]
    attributes = {}
    for side, sign in (("-", -1), ("+", 1)):
        near, chunks = tokens.near(token, sign * steps), skeleton.near(chunk, sign * steps)
        for step in range(2):
            attributes[f"word{side}{step + 1}"] = tokens.stem[near[:, step]]
            attributes[f"tag{side}{step + 1}"] = tokens.tag[near[:, step]]
            attributes[f"head{side}{step + 1}"] = tokens.stem[skeleton.last[chunks[:, step]]]
        for step in range(3):
            attributes[f"chunk{side}{step + 1}"] = skeleton.tag[chunks[:, step]]
        attributes[f"words{side}"] = tokens.stem[near[:, :6]]
        attributes[f"chunks{side}"] = skeleton.tag[chunks]
    attributes["lead_in"] = tokens.stem[tokens.near(skeleton.first[chunk], [-1])[:, 0]]
    return attributes


def _yardsticks(tokens: TaggedTokens, skeleton: Skeleton, token: Indices) -> Attributes:
    """How near, on either side and short of another number, a word such as "baseline" stands."""
    is_yardstick = tokens.is_listed_in("yardsticks")
    is_stop = is_yardstick | tokens.has_tag("edge", "number", "we", "while")
    chunk = skeleton.chunk[token]
    before = latest(is_stop)[skeleton.first[chunk] - 1]
    after = earliest(is_stop)[skeleton.last[chunk] + 1]
    return {
        name: is_yardstick[stop] * (1 + np.minimum(np.abs(skeleton.chunk[stop] - chunk), 6))
        for name, stop in (("yardstick-", before), ("yardstick+", after))
    }


def _series(tokens: TaggedTokens, skeleton: Skeleton, token: Indices) -> Attributes:
    """What stands around the number's series, and how the number is joined to its list."""
    chunk = skeleton.chunk[token]
    first, last = (ends[chunk] for ends in skeleton.series)
    before = skeleton.tag[skeleton.near(first, [-1, -2])]
    after = skeleton.tag[skeleton.near(last, [1, 2])]
    ahead = tokens.near(token, [1, 2])
    joiner = np.where(tokens.has_tag("measure")[ahead[:, 0]], ahead[:, 1], ahead[:, 0])
    return {
        "follows": first < chunk,
        "precedes": chunk < last,
        "series-1": before[:, 0],
        "series-2": before[:, 1],
        "series+1": after[:, 0],
        "series+2": after[:, 1],
        "first+1": skeleton.tag[first + 1],
        "joined_before": np.where(skeleton.first[chunk] < token, tokens.tag[token - 1], -1),
        "joined_after": np.where(token < skeleton.last[chunk], tokens.tag[joiner], -1),
    }


def _clause(tokens: TaggedTokens, skeleton: Skeleton, token: Indices) -> Attributes:
    chunk, sentence = skeleton.chunk[token], tokens.sentence[token]
    opening, closing = skeleton.edges[sentence].T
    verb = skeleton.previous(*VERBS)[chunk]
    cue = skeleton.previous(*VERBS, "against", "versus", "while", "over", "from", "number")[chunk]
    change = skeleton.following(*CHANGES, "number", "open", "while")[chunk]
    clause_end = skeleton.following("dataset", "reach", "show", "keep", "while", "stop")[chunk]
    bracket = skeleton.bracket[chunk]
    other = skeleton.previous("number")[chunk]
    subject = skeleton.previous("we", "method", "rival")[chunk]
    role = pl.col("role").replace_strict({"existing": 1}, default=2, return_dtype=pl.Int64)
    role_of = tokens.of_name(role, 0)[skeleton.first]

    def in_sentence(*tags: str) -> Indices:
        count = skeleton.count(*tags)
        within: Indices = count[closing] - count[opening]
        return within.clip(max=3)

    return {
        "verb": skeleton.tag[verb],
        "verb_word": tokens.stem[skeleton.first[verb]],
        "cue": skeleton.tag[cue],
        "next_cue": skeleton.tag[skeleton.following(*VERBS, "against", "over", "number")[chunk]],
        "contrast": skeleton.tag[skeleton.previous("against", "versus", "while", "beat")[chunk]],
        "subject": skeleton.tag[subject] * 3 + role_of[subject],
        "previous_unit": np.where(
            skeleton.tag[other] == code("number"), skeleton.unit[skeleton.last[other]], -1
        ),
        "next_change": np.minimum(change - chunk, 5) * is_tagged(skeleton.tag[change], *CHANGES),
        "last_change": skeleton.tag[skeleton.previous(*CHANGES, "reach", "to", "keep")[chunk]],
        "in_brackets": bracket > 0,
        "before_bracket": np.where(bracket > 0, tokens.tag[skeleton.last[bracket - 1]], -1),
        "own_metric": skeleton.in_segment("metric", "speed")[chunk],
        "own_dataset": skeleton.in_segment("dataset")[chunk],
        "dataset_before": skeleton.tag[skeleton.previous("dataset")[chunk]] == code("dataset"),
        "dataset_ahead": skeleton.tag[clause_end] == code("dataset"),
        "own_method": skeleton.in_segment("method")[chunk],
        "own_rival": skeleton.in_segment("against", "over", "beat")[chunk],
        "own_change": skeleton.in_segment(*CHANGES)[chunk],
        "own_verb": skeleton.in_segment(*VERBS)[chunk],
        "metrics": in_sentence("metric"),
        "datasets": in_sentence("dataset"),
        "methods": in_sentence("method"),
        "changes": in_sentence(*CHANGES),
        "reaches": in_sentence("reach", "show"),
        "respectively": in_sentence("respectively"),
        "progress": tokens.sentences["progress"].to_numpy()[sentence],
        "is_background": tokens.sentences["is_background"].to_numpy()[sentence],
    }
