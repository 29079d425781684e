"""Find the lists and ranges among a sentence's phrases."""

import numpy as np

from ...arrays import Flags, Floats, Indices, earliest
from .tokens import code, is_tagged
from .vocabulary import PHRASE_TAGS, UNITS

RANGE_TAGS = ("dash", "to", "arrow", "spread")
LIST_TAGS = ("comma", "and", "slash")


def find_lists(tag: Indices, unit: Indices, value: Floats) -> tuple[Flags, Flags]:
    """Which phrases continue a list or a range, and which of those are a list's next item."""
    is_range, is_comma = is_tagged(tag, *RANGE_TAGS), tag == code("comma")
    is_joiner = is_range | is_tagged(tag, *LIST_TAGS)
    item = np.flatnonzero(~is_joiner)
    left, right = item[:-1], item[1:]
    is_joined = (right - left == 2) | ((right - left == 3) & (tag[right - 1] == code("and")))
    by_range = is_range[left + 1]

    def both(*names: str) -> Flags:
        is_one = is_tagged(tag, *names)
        return is_one[left] & is_one[right]

    is_alike = (unit[left] == 0) & ((value[left] < 1) == (value[right] < 1)) & (value[left] < 1000)
    is_alike &= (unit[right] != UNITS.index("times")) | (tag[right - 1] != code("comma"))
    has_decimals = value != np.floor(value)
    # The last of "58%, 98% and 4.36" is on another scale, and still in the list.
    is_last = (tag[right - 1] == code("and")) & (unit[right] == 0) & has_decimals[right]
    is_last &= np.roll(is_comma, 1)[left] & np.roll(tag == code("number"), 2)[left]
    numbers = both("number") & (by_range | (unit[left] == unit[right]) | is_alike | is_last)
    words = both("dataset", "proper") | both("method", "proper") | both(*PHRASE_TAGS)
    # In "90% accuracy and recall of 0.8" each word has a number of its own.
    is_number = tag == code("number")
    follows = np.roll(is_number, 1) | (
        np.roll(is_number, 2) & np.roll(is_tagged(tag, "on", "in"), 1)
    )
    is_lead = is_tagged(tag, "of", "by", "from", "open", "colon", "equals")
    precedes = np.roll(is_number, -1) | (np.roll(is_number, -2) & np.roll(is_lead, -1))
    words &= ~by_range & ~(follows[left] & precedes[right])
    is_linked = is_joined & (numbers | words)
    # Commas make a list only if "and" or a slash ends it: "On GSM8K, Foo scores" is none.
    is_open = is_linked & is_comma[right - 1] & ~numbers
    is_linked &= is_linked[earliest(~is_open)]

    change = np.zeros(len(tag) + 1, np.int64)
    change[left[is_linked] + 1] += 1
    change[right[is_linked] + 1] -= 1
    is_next_item = np.zeros(len(tag), np.bool_)
    is_next_item[right[is_linked & ~by_range]] = True
    return np.cumsum(change[:-1]) > 0, is_next_item
