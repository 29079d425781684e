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

MAY_HOLD_EITHER = r"(?i-u)http|www\.|\.[a-z]+/|\.io|\bcode|implementation|software|open[- ]?sourc"
# A footnote that is only a link, and the mark in a sentence that points to one.
FOOTNOTE = r"^(\d{1,2})\.? ?(?:\w+: )?((?:http|www\.|github\.)\S+)$"
MARK = r"[a-z][.,)]? ?(\d{1,2})[.,]?(?: |$)"
NUMBERED_PART = r"(?i)\b(?:algorithm|table|fig(?:ure|\.)|sec(?:tion|\.)|eq(?:uation|\.)|step) ?\d+"


def find_body_links(passages: pl.DataFrame, paper: Sequence[str]) -> pl.DataFrame:
    """The `paper` columns with links, code_status and code_url, for the papers that have any."""
    passages = passages.filter(pl.col("text").str.contains(MAY_HOLD_EITHER))
    listed = (
        distinct_links(find_links(_as_documents(passages)))
        .join(passages.select("doc_id", *paper), on="doc_id", maintain_order="left")
        .unique([*paper, "url"], keep="first", maintain_order=True)
        .group_by(paper)
        .agg(links=pl.struct("url", "kind"))
    )
    return listed.join(_statuses(passages, paper), on=paper, how="full", coalesce=True)


def _as_documents(texts: pl.DataFrame) -> pl.DataFrame:
    return texts.with_columns(abstract="text", comment=pl.lit(None, pl.String))


def _statuses(passages: pl.DataFrame, paper: Sequence[str]) -> pl.DataFrame:
    sentences = passages.select("doc_id", *paper, "page", "section").join(
        split_sentences(_as_documents(passages)), on="doc_id", maintain_order="left_right"
    )
    claims = _with_footnotes(sentences.filter(_is_about_own_code()), passages, paper)
    # Each is judged as an abstract of one sentence.
    claims = _as_documents(claims).with_columns(
        doc_id=pl.int_range(pl.len(), dtype=pl.Int32),
        char_start=pl.lit(0, pl.Int32),
        char_end=pl.col("text").str.len_chars().cast(pl.Int32),
    )
    verdicts = find_code_status(claims, claims, find_links(claims)).hstack(claims.select(paper))
    # "available" comes before "promised" in the alphabet, as in weight.
    stated = verdicts.filter(pl.col("code_status") != "not_stated").group_by(paper)
    return stated.agg(pl.col("code_status").min(), pl.col("code_url").first(ignore_nulls=True))


def _is_about_own_code() -> pl.Expr:
    def says(name: str) -> pl.Expr:
        patterns = map(expanded, wordlists("body_links")[name])
        return pl.any_horizontal(pl.col("text").str.contains(f"(?i){each}") for each in patterns)

    # Above the abstract or in it, a bare link is the paper's own.
    is_in_front = (pl.col("page") == 1) & pl.col("section").fill_null("Abstract").eq("Abstract")
    is_bare_link = is_in_front & pl.col("text").str.contains(r"^\W*(?:\w+: )?(?:http|github)")
    return (says("own_code") & ~says("others_code")) | is_bare_link


def _with_footnotes(
    sentences: pl.DataFrame, passages: pl.DataFrame, paper: Sequence[str]
) -> pl.DataFrame:
    """Append the link that a sentence's footnote gives."""
    text = pl.col("text")
    footnotes = passages.select(
        *paper, mark=text.str.extract(FOOTNOTE), link=text.str.extract(FOOTNOTE, 2)
    ).unique([*paper, "mark"], keep="first")
    marked = sentences.with_columns(mark=text.str.replace_all(NUMBERED_PART, "").str.extract(MARK))
    return marked.join(
        footnotes, on=[*paper, "mark"], how="left", maintain_order="left"
    ).with_columns(text=pl.concat_str(text, "link", separator=" ", ignore_nulls=True))
