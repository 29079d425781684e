"""Correct the tags of words whose sense depends on their neighbours."""

from dataclasses import replace

import numpy as np

from ...arrays import Flags
from ..wordlists import wordlists
from .tokens import TaggedTokens, code


def retag(tokens: TaggedTokens) -> TaggedTokens:
    tag = tokens.tag.copy()
    for name, applies in _corrections(tokens):
        tag[applies & (tokens.use < 0)] = code(name)
    return replace(tokens, tag=tag)


def _corrections(tokens: TaggedTokens) -> list[tuple[str, Flags]]:
    is_number, after_number = tokens.has_tag("number"), tokens.follows("number")
    before_number = np.roll(is_number, -1) | (
        np.roll(tokens.has_tag("sign", "filler"), -1) & np.roll(is_number, -2)
    )
    opens_number = before_number & ~after_number
    clings = (tokens.end == np.roll(tokens.start, -1)) & (tokens.start > np.roll(tokens.end, 1))
    is_participle = tokens.matches("(?:ed|ing)$", "lower")
    is_change = tokens.has_tag("better", "worse", "up", "down") & ~is_participle
    is_capitalised = tokens.matches(r"^\p{Lu}[\p{Ll}-]+$")
    has_subject = tokens.follows("method", "proper", "we", "rival")
    return [
        # "over 90%", but "4% over PPO"
        ("hedge", tokens.is_one_of(*wordlists("claims")["bounds"]) & opens_number),
        # "by -3%", but "2-3%"
        (
            "sign",
            tokens.has_tag("dash") & opens_number & (clings | tokens.follows("open", "slash")),
        ),
        # "30% ~ 40%"
        ("dash", tokens.is_one_of("~", "∼") & after_number & before_number),
        # "3x times faster"
        ("filler", tokens.is_one_of("times") & after_number),
        # "Foo scores 52.3"
        ("reach", tokens.is_one_of("score", "scores") & has_subject & before_number),
        # "the drop reaches 9%" says what "a drop of 9%" does
        ("of", tokens.has_tag("reach", "be") & np.roll(is_change, 1)),
        # "accuracy loss", but "training loss"
        ("worse", tokens.is_one_of("loss", "losses") & tokens.follows("metric")),
        # "1.8~dB", from a tie in LaTeX
        ("filler", tokens.is_one_of("~") & after_number & np.roll(tokens.has_tag("measure"), -1)),
        # "SC-Acc., mIoU and wIoU"
        (
            "mark",
            tokens.is_one_of(".") & ~np.roll(tokens.has_tag("edge"), -1) & tokens.follows("metric"),
        ),
        # "on SumBench and LiDAR-based detection" is no list of names.
        ("word", tokens.has_tag("proper") & tokens.matches("-(?:based|enhanced|like|style)$")),
        # Any sentence starts with a capital.
        ("word", tokens.has_tag("proper") & is_capitalised & tokens.follows("edge")),
    ]
