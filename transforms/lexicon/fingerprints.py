"""Near-duplicate text: MinHash buckets to find candidates, trigram Jaccard to judge them.

Broder, "On the resemblance and containment of documents", 1997. Two abstracts with Jaccard
similarity s share a bucket with probability 1 - (1 - s ** ROWS) ** BANDS.
"""

import numpy as np
import polars as pl
import polars_hash as plh
from numpy.typing import NDArray

from ..arrays import opens_run
from ..hashing import MULTIPLIER, Hashes, combine, mix
from .words import Words, spread

BANDS = 12
ROWS = 3
# A shorter text identifies nothing: "No abstract is available for this item".
FEWEST_TRIGRAMS = 12
FEWEST_TITLE_WORDS = 3


def trigrams(words: Words) -> pl.DataFrame:
    """doc_id and the hash of each three words in a row of its abstract, with repeats."""
    pieces = _pieces(words, is_title=False)
    hashes = pieces["hash"].to_numpy()
    ends = pieces["doc_id"].slice(2)
    rows = pl.DataFrame(
        [ends, pl.Series("trigram", _mix_pair(_mix_pair(hashes[:-2], hashes[1:-1]), hashes[2:]))]
    )
    return rows.filter(ends == pieces["doc_id"].head(len(ends)))


def buckets(words: Words) -> pl.DataFrame:
    """doc_id and bucket: one for each band of the abstract's MinHash, and two with the title."""
    rows = trigrams(words)
    starts = np.flatnonzero(opens_run(rows["doc_id"].to_numpy()))
    counts = np.diff(starts, append=len(rows))
    is_long = counts >= FEWEST_TRIGRAMS
    titles = title_buckets(words)
    frames = [_titled_end(rows[at[is_long]], titles) for at in (starts, starts + counts - 1)]
    doc_ids = rows["doc_id"].gather(starts)
    hashes = rows["trigram"].to_numpy().astype(np.uint32)
    seeds = _mix_pair(np.arange(1, BANDS * ROWS + 1, dtype=np.uint64), MULTIPLIER)
    for band in seeds.reshape(BANDS, ROWS):
        bucket = np.full(len(starts), band[0])
        # Multiplying by an odd number permutes the 32-bit integers.
        for multiplier in band.astype(np.uint32) | 1:
            bucket = _mix_pair(bucket, np.minimum.reduceat(hashes * multiplier, starts))
        of_band = pl.DataFrame({"doc_id": doc_ids, "bucket": bucket.astype(np.uint32)})
        frames.append(of_band.filter(is_long))
    return pl.concat(frames).sort("bucket", "doc_id")


def _titled_end(rows: pl.DataFrame, titles: pl.DataFrame) -> pl.DataFrame:
    """An abstract that was cut short, or given a notice, keeps its title and one of its ends."""
    ends = rows.join(titles, on="doc_id", validate="1:1")
    bucket = _mix_pair(ends["trigram"].to_numpy(), ends["bucket"].to_numpy())
    return pl.DataFrame({"doc_id": ends["doc_id"], "bucket": bucket.astype(np.uint32)})


def title_buckets(words: Words) -> pl.DataFrame:
    """doc_id and a hash of the words of its title, unless that is as short as "Editorial"."""
    titles = (
        _pieces(words, is_title=True)
        .group_by("doc_id", maintain_order=True)
        .agg(pl.col("hash").cast(pl.UInt32, wrap_numerical=True).cast(pl.UInt64).sum(), pl.len())
    )
    return titles.filter(pl.col("len") >= FEWEST_TITLE_WORDS).select(
        "doc_id", bucket=pl.col("hash").cast(pl.UInt32, wrap_numerical=True)
    )


def _pieces(words: Words, *, is_title: bool) -> pl.DataFrame:
    """A field's words in order, split at hyphens and points, on which exports disagree."""
    hashes = (
        words.vocabulary.filter("is_word")
        .select("word_id", piece=pl.col("plain").str.extract_all(r"[^-+#.]+"))
        .explode("piece")
        .select("word_id", hash=plh.col("piece").nchash.xxh3_64())
    )
    tokens = words.tokens.filter(pl.col("is_title") == is_title).select("doc_id", "word_id")
    return spread(tokens, hashes)


def _mix_pair(first: Hashes, second: NDArray[np.unsignedinteger] | np.uint64) -> Hashes:
    return mix(combine(first, second))
