"""Numbers that stand by a result and are never one themselves."""

import numpy as np
import polars as pl

from ...arrays import Flags, latest
from .candidates import NumberCandidates
from .tokens import code, is_tagged
from .vocabulary import UNITS

INTERVAL = r"^(?:CIs?|CrI|[Ii]ntervals?)$"
# As in "4.6/5".
FULL_MARKS = [5, 10, 100]
COMPARISONS = ["=", "<", "≤", "<=", ">", "≈"]


def is_aside(candidates: NumberCandidates) -> Flags:
    """Flag error bars, p-values, confidence intervals, and where a range or a change starts."""
    tokens, skeleton, token = candidates.tokens, candidates.skeleton, candidates.token
    chunk, text = skeleton.chunk[token], pl.col("text")
    before = tokens.near(skeleton.first[chunk], [-1, -2, -3])
    after = tokens.near(token, [1, 2])

    is_error_bar = tokens.has_tag("spread")[token - 1]
    is_p_value = (
        tokens.where(text.is_in(COMPARISONS))[before[:, 0]]
        & tokens.where(text.is_in(["p", "P", "p-value"]))[before[:, 1]]
        & (skeleton.unit[token] == 0)
    )
    is_interval = tokens.matches(INTERVAL)
    is_level = tokens.matches(r"^(?:90|95|99) ?%$")
    names_interval = is_level & (np.roll(is_interval, -1) | np.roll(is_interval, -2))
    is_pair = skeleton.first[chunk] < skeleton.last[chunk]
    is_interval_end = is_pair & is_interval[before].any(axis=1)

    value = tokens.value
    rises = tokens.has_tag("dash")[after[:, 0]] & (value[token] < value[after[:, 1]])
    # In "by 3% to 91%" both are results.
    leads_to = tokens.has_tag("to")[after[:, 0]] & (skeleton.tag[chunk - 1] != code("by"))
    is_start = rises | leads_to | tokens.has_tag("arrow")[after[:, 0]]
    is_start &= token < skeleton.last[chunk]
    is_full_marks = tokens.follows("slash")[token] & np.isin(value[token], FULL_MARKS)
    is_full_marks &= (
        (value != np.floor(value))[token - 2]
        & (value[token - 2] < value[token])
        & (skeleton.list_size[token] == 2)
    )
    flags: Flags = (
        is_full_marks
        | is_error_bar
        | is_p_value
        | names_interval[token]
        | is_interval_end
        | is_start
    )
    return flags


def is_setting(candidates: NumberCandidates) -> Flags:
    """Flag the value of a parameter, as in "at τ = 0.5", "resolutions of 256" and "95% HD"."""
    tokens = candidates.tokens
    sign, symbol, lead = tokens.near(candidates.token, [-1, -2, -3]).T
    is_symbol = tokens.where(pl.col("text").str.len_chars() == 1)
    is_symbol |= tokens.is_listed_in("symbols")
    is_symbol |= np.roll(tokens.where(pl.col("text") == "\\"), 1)
    # Pass over the "$" and the backslash of a formula.
    lead = latest(~tokens.has_tag("filler", "mark"))[lead]
    is_condition = tokens.is_one_of("at", "when", "under")
    is_parameter = tokens.has_tag("equals")[sign] & is_symbol[symbol] & is_condition[lead]

    skeleton, about = candidates.skeleton, candidates.attributes
    noun = skeleton.last[skeleton.near(skeleton.chunk[candidates.token], [-2])[:, 0]]
    is_size = tokens.is_listed_in("sizes")[noun] & is_tagged(about["chunk-1"], "of")
    is_size &= about["is_whole"] & (about["unit"] == 0)
    following = tokens.near(candidates.token, [1])[:, 0]
    is_percentile = (tokens.value[candidates.token] == 95) & tokens.is_one_of("hausdorff", "hd")[
        following
    ]
    is_threshold = tokens.is_listed_in("thresholds")[following] & (about["chunk-1"] == code("at"))
    flags: Flags = is_parameter | is_size | is_percentile | is_threshold
    return flags


def is_quoted(candidates: NumberCandidates) -> Flags:
    """Flag a rival's score: "versus 68% for A and 67% for B", or "the oracle baseline (98%)"."""
    about = candidates.attributes
    follows_a_number = about["previous_unit"] >= 0
    is_contrasted = is_tagged(about["series-1"], "against", "versus") & follows_a_number
    is_contrasted &= (about["chunk+1"] == about["first+1"]) & ~about["own_change"]
    is_bracketed = about["in_brackets"] & is_tagged(about["before_bracket"], "rival", "method")
    is_bracketed &= is_tagged(about["verb"], "beat", "keep") | (about["yardstick-"] == 3)
    is_bracketed &= is_tagged(about["chunk+1"], "close") & ~about["is_listed"]
    is_factor = about["unit"] == UNITS.index("times")
    is_bracketed &= (about["previous_unit"] == about["unit"]) & ~is_factor
    flags: Flags = (is_contrasted | is_bracketed) & ~about["sign"] & ~about["is_points"]
    return flags
