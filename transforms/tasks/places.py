"""The wordings and phrases of each paper that may name its task."""

import polars as pl

from .found import find_phrases
from .occurrences import find_wordings
from .taxonomy import in_ascii

KEY = ["doc_id", "phrase"]


def lower_case(papers: pl.DataFrame) -> pl.DataFrame:
    """doc_id, title and abstract, in which an offset in bytes is one in characters."""
    # A join copies each abstract for each of its rows, unless they are in one chunk.
    return papers.select("doc_id", in_ascii(pl.col("title", "abstract"))).rechunk()


def find_places(texts: pl.DataFrame, key_phrases: pl.DataFrame) -> pl.DataFrame:
    """One row per document and `phrase`, with its task_id, `times` and first offsets, if any.

    `is_found` marks a phrase that the taxonomy lacks, and `is_inside` one within a longer wording.
    """
    in_abstracts = find_wordings(texts.select("doc_id", text="abstract"))
    in_titles = find_wordings(texts.select("doc_id", text="title"))
    wordings = (
        pl.concat(
            [
                in_abstracts.with_columns(times=1, in_title=False),
                in_titles.drop("char_start", "char_end").with_columns(times=0, in_title=True),
            ],
            how="diagonal",
        )
        .group_by("doc_id", "wording", "is_inside", maintain_order=True)
        .agg(pl.exclude("times", "in_title").first(), pl.sum("times"), pl.any("in_title"))
        .with_columns(phrase=pl.col("wording").str.to_lowercase(), is_found=False)
    )
    phrases = _uncut(find_phrases(texts, key_phrases), in_abstracts)
    places = pl.concat(
        [wordings, phrases.with_columns(is_found=True, is_inside=False)], how="diagonal_relaxed"
    )
    ranks = key_phrases.select(*KEY, phrase_rank="rank").filter(
        pl.col("phrase").is_in(places["phrase"].unique().implode())
    )
    return places.join(ranks.unique(KEY, keep="first"), on=KEY, how="left", maintain_order="left")


def _uncut(phrases: pl.DataFrame, wordings: pl.DataFrame) -> pl.DataFrame:
    """Without those that cut a wording, as "sensing change detection" or "large reasoning" do."""
    spans = wordings.select("doc_id", start="char_start", end="char_end")
    start, end = pl.col("char_start"), pl.col("char_end")
    cut = (
        phrases.select(*KEY, start, end)
        .join(spans, on="doc_id")
        .filter(
            start.is_between("start", "end", closed="left"),
            (start > pl.col("start")) | (end < pl.col("end")),
        )
    )
    return phrases.join(cut, on=KEY, how="anti", maintain_order="left")
