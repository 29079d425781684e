"""Rules for wordings that settle whether a number is a score or a gain."""

import numpy as np

from ...arrays import Flags, latest
from .candidates import NumberCandidates
from .skeleton import CHANGES
from .tokens import code, is_tagged

# A larger number is a score, as in "91% accuracy and 30% latency reduction".
LARGEST_SHARED_GAIN = 15


def settle_kinds(candidates: NumberCandidates, is_gain: Flags) -> Flags:
    """Overrule the model's `is_gain` where the words leave no doubt."""
    is_change = _is_called_a_change(candidates)
    is_gain = (is_gain & ~_is_called_a_level(candidates)) | is_change
    leader = latest(~_continues(candidates) | is_change)
    settled: Flags = is_gain[leader]
    return settled


def _is_called_a_change(candidates: NumberCandidates) -> Flags:
    """Flag "a 12% recall gain", "a gap of 3%", "+7.7 AP" and "within 2% of the oracle"."""
    tokens, skeleton, about = candidates.tokens, candidates.skeleton, candidates.attributes
    chunk = skeleton.chunk[candidates.token]
    is_noun = tokens.is_listed_in("change_nouns")[skeleton.last]
    second_last, last, following, second, fifth = skeleton.near(chunk, [-2, -1, 1, 2, 5]).T
    has_metric = is_tagged(about["chunk+1"], "metric", "proper", "word")
    is_after = is_noun[following] | (has_metric & is_noun[second])
    # In "scores 85, a 12-point gain" the noun is the last number's alone.
    is_after &= about["joined_after"] != code("comma")
    # In "1.3 mAP and 2.1 NDS gains" it is both numbers'.
    is_paired = (
        has_metric & (about["chunk+2"] == code("and")) & (about["chunk+3"] == code("number"))
    )
    is_after |= is_paired & is_noun[fifth] & (tokens.value[candidates.token] < LARGEST_SHARED_GAIN)
    is_before = is_noun[second_last] & is_tagged(skeleton.tag[last], "of", "be", "reach")
    lead = skeleton.first[chunk] - 1
    is_within = tokens.is_one_of("within")[candidates.token - 1] & is_tagged(
        np.where(has_metric, about["chunk+2"], about["chunk+1"]), "of"
    )
    is_added = tokens.is_one_of("+")[lead] & ~tokens.follows("number")[lead]
    is_outcome = is_tagged(about["chunk-1"], "to", "from")
    flags: Flags = (is_after | is_before | is_within | is_added) & ~is_outcome
    return flags


def _is_called_a_level(candidates: NumberCandidates) -> Flags:
    """Flag "an error rate of 37%", whatever changed earlier, and "improves from 8 to 12"."""
    about = candidates.attributes
    is_of_metric = is_tagged(about["chunk-1"], "of", "be") & (about["chunk-2"] == code("metric"))
    is_changed = about["own_change"] | is_tagged(about["chunk-3"], "in", "of", *CHANGES)
    is_level = is_of_metric & ~is_changed & ~about["sign"]
    tokens, skeleton = candidates.tokens, candidates.skeleton
    subject = skeleton.last[skeleton.near(skeleton.chunk[candidates.token], [-2])[:, 0]]
    is_range_of_gains = tokens.is_listed_in("change_nouns")[subject]
    is_range_of_gains |= tokens.is_one_of("ranging", "range", "ranges")[subject]
    is_outcome = tokens.is_one_of("from")[subject + 1] & ~is_range_of_gains
    is_outcome &= about["chunk-1"] == code("from")
    flags: Flags = (is_level | is_outcome) & (about["unit"] < 2)
    return flags


def _continues(candidates: NumberCandidates) -> Flags:
    """Flag the 5 of "gains 8 on A and 5 on B", which is of the same kind as the number before."""
    skeleton, about = candidates.skeleton, candidates.attributes
    chunk = skeleton.chunk[candidates.token]
    previous = np.roll(chunk, 1)
    is_next = (skeleton.previous("number")[chunk] == previous) & (chunk - previous <= 7)
    has_metric = about["chunk+1"] == code("metric")
    is_placed = is_tagged(
        np.where(has_metric, about["chunk+2"], about["chunk+1"]), "on", "in", "for"
    )
    # In "a gain of 3% on A and 91% accuracy on B" the second is a score.
    is_small = candidates.tokens.value[candidates.token] < LARGEST_SHARED_GAIN
    is_placed &= ~has_metric | (is_small & np.roll(has_metric, 1))
    is_alike = about["follows"] & is_tagged(about["chunk-1"], "and", "comma") & is_placed
    is_alike &= (about["previous_unit"] == about["unit"]) & ~np.roll(about["in_brackets"], 1)
    flags: Flags = is_next & is_alike & (np.arange(len(chunk)) > 0)
    return flags
