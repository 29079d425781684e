"""Multiplicative hashing (Knuth). Model weights and stored buckets depend on every bit of it."""

from typing import Any, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]
ShortHashes = NDArray[np.uint32]
Keys = TypeVar("Keys", Hashes, pl.Expr)

# 2**64 over the golden ratio: a large odd number, which spreads a key's bits as it wraps around.
# Polars takes a NumPy integer as a UInt64, though its annotations leave that out.
MULTIPLIER: Any = np.uint64(0x9E3779B97F4A7C15)
# Its like for 32 bits.
SHORT_MULTIPLIER = np.uint32(0x9E3779B1)


def combine(first: Keys, *others: Any) -> Keys:
    """The key of several keys in this order."""
    for other in others:
        first = first * MULTIPLIER + other
    return first


def mix(hashes: Hashes) -> Hashes:
    """Make the low bits depend on the high ones too."""
    product: Hashes = hashes * MULTIPLIER
    product ^= product >> np.uint64(32)
    return product


def bucket_of(hashes: Hashes, bits: int) -> Hashes:
    """One of 2**bits buckets for each hash."""
    product: Hashes = hashes * MULTIPLIER
    return product >> np.uint64(64 - bits)
