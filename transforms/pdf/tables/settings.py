"""Tell the columns of numbers that say how a method was set up from those that were measured."""

import re
from functools import lru_cache

from .numbers import COUNT
from .vocabulary import METRICS, any_of, words

UNIT = re.compile(rf" ?[(\[](?:in )?(?:%|{any_of('measures')}|[MBGK])?,? ?[)\]]|(?<![\d ]) ?%$")


@lru_cache(maxsize=512)
def is_setting_name(text: str) -> bool:
    """Whether a header says no more than `#Params (M)`, `Rank 8` or `k`."""
    rest = words("settings", "sizes", "descriptions").sub("", UNIT.sub("", text))
    return bool(text) and not re.search(r"[^\W\d_]", rest) and rest != text


def is_setting_column(header: list[str], figures: list[str], is_before_scores: bool) -> bool:
    if sum(bool(COUNT.fullmatch(text)) for text in figures) > len(figures) / 2:
        return True
    if words(*METRICS, "vague_metrics").search(" ".join(header[-1:])):
        return False
    name = header[-1] if header else ""
    if is_setting_name(name) and words("descriptions", "sizes").search(name):
        return True
    is_round = not any(re.search(r"\d\d\.\d|\.\d\d\d|[1-9]\.\d[1-46-9]", text) for text in figures)
    # A header such as `k = 5` or `S` may as well stand over scores.
    if is_round and is_setting_name(name):
        return is_before_scores or not re.search(r"\d|^\w$", name)
    is_whole = not any("." in text for text in figures)
    is_metric = words(*METRICS, "vague_metrics").search(" ".join(header))
    return is_whole and is_before_scores and not is_metric and len(set(figures)) < len(figures)
