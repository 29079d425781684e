"""Decide what a paper says of its code, models or data: available, promised or not stated."""

import polars as pl

from .sentences import split_sentences
from .wordlists import any_of, wordlists

MAY_SPEAK_OF_RELEASE = (
    r"(?i-u)available|releas|open[- ]?sourc|\bpublic\b|publicly|publish|accessible|accessed"
    r"|\bcode(?:s|base)?\b|implementation|\bwe (?:\w+ ){0,2}(?:share|provided?) |soon|pip install"
    r"|github|hugging ?face|zenodo"
    r"|\bwill\b|(?:freely|openly) |http|www\.|\.[a-z]+/|\.io"
)
ARTEFACT_KINDS = ["code", "anonymous", "model", "data"]


def find_code_status(
    documents: pl.DataFrame, sentences: pl.DataFrame, links: pl.DataFrame
) -> pl.DataFrame:
    """One row per document: doc_id, code_status, code_url."""
    comments = split_sentences(documents.select("doc_id", abstract="comment"))
    statements = pl.concat(
        [
            sentences.select(comments.columns).with_columns(found_in=pl.lit("abstract")),
            comments.with_columns(found_in=pl.lit("comment")),
        ]
    ).filter(pl.col("text").str.contains(MAY_SPEAK_OF_RELEASE))
    statements = statements.with_columns(lower=pl.col("text").str.to_lowercase())
    evidence = _with_links(statements, links).select("doc_id", weight=_weight())
    strongest = evidence.group_by("doc_id").agg(pl.col("weight").max())
    code_urls = (
        links.filter(pl.col("kind").is_in(["code", "anonymous"]))
        .group_by("doc_id")
        .agg(code_url=pl.col("url").sort_by(pl.col("kind") != "code", maintain_order=True).first())
    )
    status = {1: "available", 2: "promised", 3: "available"}
    return (
        documents.select("doc_id")
        .join(strongest, on="doc_id", how="left", maintain_order="left")
        .join(code_urls, on="doc_id", how="left", maintain_order="left")
        .select(
            "doc_id",
            code_status=pl.col("weight").replace_strict(status, default="not_stated"),
            code_url="code_url",
        )
    )


def _with_links(statements: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """Say of each sentence whether it has a link, and whether one leads to an artefact."""
    sentence = ["doc_id", "found_in", "position"]
    linked = (
        links.select("doc_id", "found_in", "kind", at="char_start")
        .join(statements, on=["doc_id", "found_in"])
        .filter(pl.col("at").is_between("char_start", "char_end", closed="left"))
        .group_by(sentence)
        .agg(has_link=pl.lit(True), has_artefact=pl.col("kind").is_in(ARTEFACT_KINDS).any())
    )
    return statements.join(linked, on=sentence, how="left").fill_null(False)


def _weight() -> pl.Expr:
    """A stated release (3) outweighs a promise (2), which outweighs an offer or bare link (1)."""
    text, has_artefact = pl.col("text"), pl.col("has_artefact")
    links_code = pl.col("has_link") & text.str.contains(r"(?i)\b(?:codes?|code ?base|weights)\b")
    is_withheld = _says("withheld") & ~has_artefact
    return (
        pl.when(_says("promised") & ~is_withheld)
        .then(2)
        .when(is_withheld)
        .then(None)
        .when(links_code | _says("released"))
        .then(3)
        .when(has_artefact | _says("offered"))
        .then(1)
    )


def _says(statement: str) -> pl.Expr:
    # One pattern at a time: joined into one, they overflow the regex engine's cache.
    patterns = map(expanded, wordlists("code_status")[statement])
    # Ignoring case takes twice as long, so only a pattern that looks for capitals does.
    return pl.any_horizontal(
        pl.col("text").str.contains(f"(?i){each}")
        if "(?-i:" in each
        else pl.col("lower").str.contains(each)
        for each in patterns
    )


def expanded(pattern: str) -> str:
    for name in ("artefacts", "shared"):
        pattern = pattern.replace(f"<{name}>", any_of("code_status", name))
    # Unicode classes make these patterns many times slower to compile and to run.
    return pattern.replace(r"\b", r"(?-u:\b)").replace(r"\w", "[0-9a-z]")
