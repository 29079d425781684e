"""Moving about in flat arrays that have an element per token, without a loop."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Packed = NDArray[np.uint64]


def latest(flags: Flags) -> Indices:
    """For each element, the last flagged one at or before it."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), 0))


def earliest(flags: Flags) -> Indices:
    """For each element, the first flagged one at or after it."""
    return len(flags) - 1 - latest(flags[::-1])[::-1]


def count_before(counts: Flags | Indices) -> Indices:
    """For each element, and for the end, how many are flagged or counted before it."""
    before = np.zeros(len(counts) + 1, np.int64)
    np.cumsum(counts, out=before[1:])
    return before


def expand_ranges(first: Indices, stop: Indices) -> tuple[Indices, Indices]:
    """Pair each position with every whole number from its `first` to just before its `stop`."""
    counts = stop - first
    position = np.repeat(np.arange(len(first)), counts)
    shift = first - (np.cumsum(counts) - counts)
    return position, np.arange(len(position)) + shift[position]


def pack(high: NDArray[Any], low: NDArray[Any], low_bits: int = 32) -> Packed:
    """Pairs as single numbers, which sort several times faster than a frame's rows."""
    packed = high.astype(np.uint64)
    packed <<= low_bits
    packed |= low.astype(np.uint64, copy=False)
    return packed


def distinct(packed: Packed) -> Packed:
    """In order. It sorts in place, which is several times faster than `np.unique`."""
    packed.sort()
    return packed[opens_run(packed)]


def distinct_pairs(first: Indices, second: Indices) -> tuple[Indices, Indices]:
    """In order."""
    pairs = distinct(pack(first, second)).view(np.int64)
    return pairs >> 32, pairs & (2**32 - 1)


def number_groups(keys: NDArray[np.integer]) -> Indices:
    """Each key's place among the distinct ones. It is quick if the keys are roughly in order."""
    order = np.argsort(keys, kind="stable")
    groups = np.empty(len(keys), np.int64)
    groups[order] = np.cumsum(opens_run(keys[order])) - 1
    return groups


def is_first_of_group(groups: Indices) -> Flags:
    rows, first = np.arange(len(groups)), np.full(groups.max(initial=0) + 1, len(groups))
    np.minimum.at(first, groups, rows)
    is_first: Flags = first.take(groups) == rows
    return is_first


def opens_run(values: NDArray[Any]) -> Flags:
    """Whether each element differs from the one before it."""
    opens = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=opens[1:])
    return opens


def place_in_run(values: NDArray[Any]) -> Indices:
    """For each element, how many equal ones stand directly before it."""
    return np.arange(len(values)) - latest(opens_run(values))


def highest_so_far(values: Floats, group: Indices) -> Floats:
    """The highest value of each element's group up to it. The groups are in ascending order."""
    # Complex numbers compare by their real part first, so one running maximum serves all groups.
    highest: Floats = np.maximum.accumulate(group + 1j * values).imag
    return highest
