"""Describe how a word or a name stands to a number in the same sentence."""

from enum import IntEnum

import numpy as np

from ...arrays import Indices, expand_ranges
from .model import Attributes
from .skeleton import VERBS, Skeleton
from .tokens import TaggedTokens, code

# In tokens. Without a limit, a pasted table would pair every cell with every other.
FURTHEST = 120
LONGEST_PATH = 7
# The values of `pairing` for a single number and an item of a list.
ONE_FOR_A_LIST = [2, 3, 4]
DISTANCES = [1, 2, 3, 4, 5, 6, 8, 11, 15, 21]
BETWEEN = {
    "numbers": ("number",),
    "commas": ("comma", "and"),
    "verbs": VERBS,
    "breaks": ("stop", "while"),
    "contrasts": ("against", "versus", "over", "beat"),
    "metrics": ("metric", "speed"),
    "datasets": ("dataset",),
    "methods": ("method",),
    "subjects": ("we",),
}


class Tie(IntEnum):
    """Which segment of the sentence an option is in, seen from the number's."""

    SAME = 0
    EARLIER = 1
    EARLIER_WITH_NUMBER = 2
    LATER = 3
    LATER_WITH_NUMBER = 4


def pair_up(
    tokens: TaggedTokens, skeleton: Skeleton, numbers: Indices, options: Indices
) -> tuple[Indices, Indices]:
    """Pair each number with the options, given in reading order, that share its sentence."""
    low, high = tokens.near(numbers, [-FURTHEST, FURTHEST]).T
    number, option = expand_ranges(np.searchsorted(options, low), np.searchsorted(options, high))
    # Lists of one length pair up item by item, with or without a "respectively".
    size, place = skeleton.list_size, skeleton.place
    one, other = numbers[number], options[option]
    fits = (size[one] != size[other]) | (place[one] == place[other])
    return number[fits], option[fits]


def relate(skeleton: Skeleton, number: Indices, option: Indices) -> Attributes:
    """The attributes of pairs of tokens. `side` is -1 for an option before its number."""
    origin, target = skeleton.chunk[number], skeleton.chunk[option]
    side, distance = np.where(option < number, -1, 1), np.abs(target - origin)
    low, high = np.minimum(origin, target), np.maximum(origin, target)
    attributes: Attributes = {"side": side, "distance": np.digitize(distance, DISTANCES)}
    for name, tags in BETWEEN.items():
        count = skeleton.count(*tags)
        attributes[f"{name}_between"] = np.clip(count[high - 1] - count[low], 0, 2)
    first, last = (ends[origin] for ends in skeleton.series)
    is_inside = (first < target) & (target < last)
    end = np.where(side < 0, first, last)
    from_series = _path(skeleton, end, side, np.abs(target - end))["path"]
    attributes["series_path"] = np.where(is_inside, -2, from_series)
    attributes["series_reach"] = np.where(is_inside, 2, end != origin)
    return (
        attributes
        | _path(skeleton, origin, side, distance)
        | _surroundings(skeleton, number, target)
        | {"pairing": _pairing(skeleton, number, option)}
    )


def _path(skeleton: Skeleton, origin: Indices, side: Indices, distance: Indices) -> Attributes:
    """The chunks on the way from the number to the option: all of them, and the first few."""
    path = np.zeros(len(origin), np.int64)
    attributes = {}
    for step in range(1, LONGEST_PATH):
        chunk = np.clip(origin + side * step, 0, len(skeleton.tag) - 1)
        path = np.where(step < distance, path * 100 + skeleton.tag[chunk] + 1, path)
        attributes[f"steps{step}"] = path
    return attributes | {"path": np.where(distance <= LONGEST_PATH, path, -1)}


def _surroundings(skeleton: Skeleton, number: Indices, target: Indices) -> Attributes:
    steps = range(-3, 3)
    near = skeleton.tag[skeleton.near(target, steps)]
    attributes = {f"beside{step:+}": near[:, column] for column, step in enumerate(steps)}

    # An option that sits by another number may be that one's, or shared if the two are alike.
    origin = skeleton.chunk[number]
    for name, other in (
        ("number_before", skeleton.previous("number")[target]),
        ("number_after", skeleton.following("number")[target]),
    ):
        is_alike = skeleton.scale[skeleton.last[other]] == skeleton.scale[number]
        is_missing = skeleton.tag[other] != code("number")
        attributes[name] = np.select([is_missing, other == origin, is_alike], [0, 1, 2], 3)

    bracket = skeleton.bracket
    cue = skeleton.previous(*VERBS, "against", "versus", "over", "while", "on", "number")
    return attributes | {
        "brackets": (bracket[target] > 0) * (1 + (bracket[target] == bracket[origin])),
        "tie": np.where(
            skeleton.segment[target] == skeleton.segment[origin],
            Tie.SAME,
            np.where(target < origin, Tie.EARLIER, Tie.LATER)
            + skeleton.in_segment("number")[target],
        ),
        "segment_opener": skeleton.tag[
            np.searchsorted(skeleton.segment, skeleton.segment[target]) + 1
        ],
        "option_cue": skeleton.tag[cue[target]],
    }


def _pairing(skeleton: Skeleton, number: Indices, option: Indices) -> Indices:
    """Whether the two are items of lists, and if so whether their places match."""
    numbers, options = skeleton.list_size[number], skeleton.list_size[option]
    place, option_place = skeleton.place[number], skeleton.place[option]
    cases = [
        (numbers == 1) & (options == 1),
        options == 1,
        (numbers == 1) & (option_place == 0),
        (numbers == 1) & (option_place == options - 1),
        numbers == 1,
        numbers == options,
        place == option_place,
        numbers - place == options - option_place,
    ]
    return np.select(cases, list(range(len(cases))), len(cases))
