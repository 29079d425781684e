"""Rules for what qualifies a number: its hedge, its direction, and points against percent."""

import numpy as np
import polars as pl

from ...arrays import Indices
from ..wordlists import any_of, wordlists
from .candidates import NumberCandidates
from .skeleton import CHANGES
from .tokens import code, is_tagged
from .vocabulary import tags

WINDOW = 60
# Words that may stand between a qualifier and its number: "an average accuracy gain of up to".
LEAD_UP = r"(?: [^ ,]+){0,3}?(?: of| by)?(?: up to| over| about| nearly)? ?[+~≈-]?$"


def qualify(candidates: NumberCandidates, claims: pl.DataFrame) -> pl.DataFrame:
    """Add `hedge`, `direction` and `is_percentage_points` to the candidates' rows."""
    is_gain = pl.col("kind") == "gain"
    cues = _cues(candidates)
    claims = claims.hstack(cues).with_columns(dataset=_carried_dataset())
    return claims.with_columns(
        method=pl.when(pl.col("method").ne_missing(pl.col("baseline"))).then("method"),
        hedge=_hedge(),
        direction=pl.when(is_gain).then(_direction()),
        is_percentage_points=pl.when(is_gain & (pl.col("unit") == "percent")).then(_is_points()),
        dataset=pl.when(is_gain | ~_is_share()).then("dataset"),
    )


def _cues(candidates: NumberCandidates) -> pl.DataFrame:
    """The text `before` and `after` each number's list, and the words that bear on the number."""
    tokens, skeleton, token = candidates.tokens, candidates.skeleton, candidates.token
    chunk = skeleton.chunk[token]
    opening, closing = tokens.edges[tokens.sentence[token]].T
    first, last = skeleton.first[chunk], skeleton.last[chunk]

    def word_at(position: Indices) -> pl.Series:
        return tokens.words["lower"].gather(tokens.word[position])

    def hedge_before(number: Indices) -> pl.Series:
        near = tokens.near(number, [-1, -2, -3])
        is_passed = tokens.has_tag("filler", "sign")[near]
        nearest = near[np.arange(len(near)), is_passed.argmin(axis=1)]
        return word_at(nearest).set(pl.Series(tokens.tag[nearest] != code("hedge")), None)

    names_a_setting = skeleton.in_segment("on", "for", "across", "dataset", "data")[chunk]
    # A hedge covers a whole list, but not both ends of "from about 90% to 20%".
    sharer = np.where(skeleton.tag[chunk - 1] == code("from"), token, first)
    before = tokens.text(np.clip(first - WINDOW, opening + 1, first), first)
    before = before.str.head(before.str.len_chars() - (tokens.end[first] - tokens.start[first]))
    after = tokens.text(last, np.clip(last + WINDOW, last, closing - 1))
    return pl.DataFrame(
        {
            "before": before.str.tail(WINDOW).str.to_lowercase(),
            "after": after.str.slice(pl.Series(tokens.end[last] - tokens.start[last]), WINDOW),
            "hedge_word": hedge_before(token).fill_null(hedge_before(sharer)),
            "sign": word_at(token - 1).set(pl.Series(~tokens.has_tag("sign")[token - 1]), None),
            "sentence": tokens.sentence[token],
            "is_in_scope": candidates.attributes["dataset_before"] & ~names_a_setting,
            "is_range": tokens.has_tag("dash")[token - 1] & (first < token),
            "says_points": tokens.words["is_points"].to_numpy()[tokens.word[last]]
            | candidates.attributes["is_points"],
            "change": tags().categories.gather(skeleton.tag[_change(candidates)]),
        }
    )


def _change(candidates: NumberCandidates) -> Indices:
    """The chunk that says how a number changed: right after it if there is one, else before."""
    skeleton = candidates.skeleton
    chunk = skeleton.chunk[candidates.token]
    after, before = skeleton.following(*CHANGES)[chunk], skeleton.previous(*CHANGES)[chunk]
    is_noun = is_tagged(skeleton.tag[chunk + 1], "metric", "word", "proper", "dataset", "close")
    is_attached = (after == chunk + 1) | ((after == chunk + 2) & is_noun)
    is_attached &= ~is_tagged(skeleton.tag[after], "edge", "beat")
    # In "53% and 46% in token and latency reduction" nothing comes before.
    return np.where(is_attached | (skeleton.tag[before] == code("edge")), after, before)


def _carried_dataset() -> pl.Expr:
    """A data set holds for its sentence's later scores, until a number names another setting."""
    dataset, is_in_scope = pl.col("dataset"), pl.col("is_in_scope")
    carried = dataset.forward_fill().over("sentence", (~is_in_scope).cum_sum())
    return pl.when(kind="score").then(carried).otherwise(dataset)


def _hedge() -> pl.Expr:
    names = {word: name for name, words in wordlists("claims")["hedges"].items() for word in words}
    is_average = (
        pl.col("before").str.contains(rf"\b(?:average|mean|avg\.?){LEAD_UP}|on average,? (?:by )?$")
        & ~pl.col("before").str.contains(r"average precision|mean (?:absolute|squared?|opinion)")
    ) | pl.col("after").str.contains(r"^(?: [^ ,]+){0,3},? on average|^ average [^pP]")
    return pl.coalesce(
        pl.col("hedge_word").replace_strict(names, default=None),
        pl.when("is_range").then(pl.lit("up to")),
        pl.when(is_average).then(pl.lit("on average")),
    )


def _direction() -> pl.Expr:
    change, metric = pl.col("change"), pl.col("metric").str.to_lowercase()
    is_cost = metric.str.contains(rf"\b{any_of('claims', 'lower_is_better')}\b").fill_null(False)
    is_resource = metric.str.contains(rf"\b{any_of('claims', 'resources')}\b")
    after, whole = pl.col("after"), pl.when(unit="percent").then(100).otherwise(1)
    is_change_after = after.str.contains(r"^(?: [^ ,]+){1,2} (?:reduc|decreas|improv|increas)")
    is_up = (
        pl.when(pl.col("sign").is_not_null() & ~(is_cost & (change == "better")))
        .then(pl.col("sign").is_in(["+", "↑"]))
        .when(after.str.contains("^ loss (?:in|of) "))
        .then(False)
        # "40% of the memory" and "0.2× the cost" are fractions, whatever verb precedes them.
        .when(after.str.contains("^ (?:of|the) ") & is_resource & (pl.col("value") < whole))
        .then(False)
        .when(after.str.starts_with(" the ") & (pl.col("unit") == "times") & is_resource)
        .then(True)
        .when(after.str.contains(r"^(?: [^ ,]+)? overhead") & ~is_change_after & (change != "down"))
        .then(True)
        .when(metric == "speedup")
        .then(True)
        .when(change.is_in(["up", "more", "down", "less"]))
        .then(change.is_in(["up", "more"]) & ~(is_cost & pl.col("after").str.contains("^ better")))
        .when(change.is_in(["better", "beat", "speed", "worse"]))
        .then(is_cost == (change == "worse"))
    )
    return is_up.replace_strict({True: "up", False: "down"}, default=None, return_dtype=pl.String)


def _is_points() -> pl.Expr:
    def says(word: str) -> pl.Expr:
        # "Relative to" names the baseline, and "absolute error" the metric.
        after = pl.col("after").str.replace(r"relative to|absolute (?:error|deviation)", "")
        before = pl.col("before").str.replace_all(r"relative to|mean absolute", "")
        return after.str.contains(rf"^ ?\(?(?:in )?{word}") | before.str.contains(word + LEAD_UP)

    return (
        pl.when(pl.col("says_points") | says(r"abs(?:olute)?\b"))
        .then(True)
        .when(says(r"rel(?:ative(?:ly)?)?\b"))
        .then(False)
    )


def _is_share() -> pl.Expr:
    """Whether a number is a share, as in "97% of instances", and so no data set's score."""
    solving = "|".join(word.rstrip("ey") for word in wordlists("claims")["solving"])
    is_solved = pl.col("before").str.contains(rf"\b(?:{solving})[a-z]*(?: [a-z]+){{0,2}} $")
    return (pl.col("unit") == "percent") & pl.col("after").str.starts_with(" of ") & ~is_solved
