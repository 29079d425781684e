"""Find the links in a paper's body, and what it says of its own code.

A body also speaks of other people's code and data, which an abstract seldom does. So only a
sentence that claims the code for the paper counts for its status.
"""

from collections.abc import Sequence

import polars as pl

from .code_status import expanded, find_code_status
from .links import distinct_links, find_links
from .sentences import split_sentences
from .wordlists import wordlists

MAY_HOLD_EITHER = r"(?i-u)http|www\.|\.[a-z]+/|\.io|\bcode|implementation|software"


def find_body_links(passages: pl.DataFrame, paper: Sequence[str]) -> pl.DataFrame:
    """The `paper` columns with links, code_status and code_url, for the papers that have any."""
    passages = passages.filter(pl.col("text").str.contains(MAY_HOLD_EITHER))
    split = split_sentences(passages.select("doc_id", abstract="text"))
    sentences = passages.drop("text", "position").join(
        split, on="doc_id", maintain_order="left_right"
    )
    # From here on each sentence is a document of its own.
    sentences = sentences.with_columns(
        doc_id=pl.int_range(pl.len(), dtype=pl.Int32),
        abstract="text",
        comment=pl.lit(None, pl.String),
        char_start=pl.lit(0, pl.Int32),
        char_end=pl.col("text").str.len_chars().cast(pl.Int32),
    )
    links = find_links(sentences)
    own = sentences.filter(_is_about_own_code())
    verdicts = own.select("doc_id", *paper).join(
        find_code_status(own, own, links), on="doc_id", maintain_order="left"
    )
    is_available, is_promised = (
        pl.col("code_status").eq(each).any() for each in ("available", "promised")
    )
    statuses = verdicts.group_by(paper).agg(
        code_status=pl.when(is_available)
        .then(pl.lit("available"))
        .when(is_promised)
        .then(pl.lit("promised")),
        code_url=pl.col("code_url").first(ignore_nulls=True),
    )
    listed = (
        distinct_links(links)
        .join(sentences.select("doc_id", *paper), on="doc_id", maintain_order="left")
        .unique([*paper, "url"], keep="first", maintain_order=True)
        .group_by(paper)
        .agg(links=pl.struct("url", "kind"))
    )
    return listed.join(statuses, on=paper, how="full", coalesce=True)


def _is_about_own_code() -> pl.Expr:
    def says(name: str) -> pl.Expr:
        return pl.any_horizontal(
            pl.col("text").str.contains(expanded(each)) for each in wordlists("body_links")[name]
        )

    # Above the abstract or in it, a bare link is the paper's own.
    is_in_front = (pl.col("page") == 1) & pl.col("section").fill_null("Abstract").eq("Abstract")
    is_bare_link = is_in_front & pl.col("text").str.contains(r"^\W*(?:\w+: )?(?:http|github)")
    return (says("own_code") & ~says("others_code")) | is_bare_link
