"""Learn from a home's acronyms which techniques its field has, and what short forms mean there."""

import polars as pl

from ...schema.names import TECHNIQUES
from ..entities.senses import are_alike
from ..wordlists import one_of, read_wordlists
from .glossary import DATA, shipped_definitions
from .spelling import as_pattern, long_key, plain_words, singular

FEWEST_PAPERS = 3
# The share of papers that must say that they apply it, by the last word of its long form.
APPLIED_SHARES = {"certain_heads": 0, "likely_heads": 0.2, "possible_heads": 0.5}
# A short form needs no definition if this share of its definitions agree. Two letters always do.
USUAL_SHARE, FEWEST_LETTERS = 0.75, 3
# A paradigm is a common noun. A name that nearly every paper capitalises is one method's.
LOWER_CASE_SHARE = 0.2


def _short_key() -> pl.Expr:
    return as_pattern(singular(pl.col("short_form"))).str.replace_all(" ", "", literal=True)


def count_definitions(acronyms: pl.DataFrame) -> pl.DataFrame:
    """A row per `long_key` and `short_key`: their usual spellings, and how many `papers` agree.

    Short forms that too few papers define to teach anything are left out.
    """
    # Every run counts all of a home's definitions, so text is read once for each spelling.
    spellings = (
        acronyms.unique(["doc_id", "short_form", "long_form"])
        .group_by("short_form", "long_form")
        .agg(papers=pl.len(), applied=pl.sum("is_applied"))
        .with_columns(singular(pl.col("short_form")), short_key=_short_key())
        .filter(pl.sum("papers").over("short_key") >= FEWEST_PAPERS)
    )
    papers, is_lower_case = pl.col("papers"), pl.col("long_form").str.contains(r"[- ]\p{Ll}+$")
    return (
        spellings.with_columns(long_key=long_key(pl.col("long_form")), lower_case=is_lower_case)
        .sort(
            papers,
            pl.col("long_form").str.len_bytes(),
            "long_form",
            "short_form",
            descending=[True, False, False, False],
        )
        .group_by("short_key", "long_key")
        .agg(
            pl.col("short_form", "long_form").first(),
            papers.sum(),
            applied=pl.sum("applied") / papers.sum(),
            lower_case=papers.filter("lower_case").sum() / papers.sum(),
        )
        .sort("papers", "short_key", "long_key", descending=[True, False, False])
    )


def looks_like_technique() -> pl.Expr:
    """By the last word of a definition, and by how often papers say that they apply it."""
    text, lists = plain_words(pl.col("long_form")), read_wordlists(DATA, "words")
    is_applied = pl.any_horizontal(
        text.str.contains(rf" {one_of(lists[heads])}$") & (pl.col("applied") >= share)
        for heads, share in APPLIED_SHARES.items()
    )
    return is_applied & ~text.str.contains(rf"\b{one_of(lists['never'])}\b")


def learn_techniques(acronyms: pl.DataFrame) -> pl.DataFrame:
    """The entries that the shipped glossary lacks, or whose short form has another sense here."""
    counts = count_definitions(acronyms)
    shipped = shipped_definitions().with_columns(
        short_key=_short_key(), long_key=long_key(pl.col("wording"))
    )
    new = (
        counts.filter(pl.col("papers") >= FEWEST_PAPERS, looks_like_technique())
        .join(shipped, on="long_key", how="anti", maintain_order="left")
        .pipe(_without_misquotes, shipped.drop_nulls("category"))
        .unique("long_key", keep="first")
        .with_columns(
            wording="long_form",
            category=pl.when(pl.col("lower_case") >= LOWER_CASE_SHARE)
            .then(pl.lit("technique"))
            .otherwise(pl.lit("method")),
        )
    )
    entries = pl.concat([shipped.drop_nulls("category"), new], how="diagonal_relaxed")
    judged = with_usual_senses(entries.rename({"is_usual": "was_usual"}), counts)
    is_known = pl.col("was_usual").is_not_null()
    # A home can show that a short form means something else, but a few papers cannot show that an
    # ambiguous one has no other meaning.
    is_overruled = (
        pl.col("was_usual") & (pl.col("rivals") >= FEWEST_PAPERS) & (pl.col("share") < 0.5)
    )
    return TECHNIQUES.conform(judged.filter(~is_known | is_overruled).sort("wording"))


def _without_misquotes(found: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    """Leave out what gets a known long form partly wrong, as authors often do."""
    misquotes = found.join(known.select("short_key", usual="long_form"), on="short_key").filter(
        are_alike(pl.col("long_form"), pl.col("usual"))
    )
    return found.join(misquotes, on=["short_key", "long_key"], how="anti", maintain_order="left")


def with_usual_senses(entries: pl.DataFrame, counts: pl.DataFrame) -> pl.DataFrame:
    """Add the `share` of a short form's definitions that give each entry's sense, the number of
    `rivals` that do not, and whether it `is_usual`.
    """
    sense = ["short_key", "long_form"]
    agreeing = (
        entries.select(*sense, "long_key")
        .join(counts.select("short_key", "long_key", "papers"), on=["short_key", "long_key"])
        .group_by(sense)
        .agg(agreeing=pl.sum("papers"))
    )
    # What one paper coined, no other will use without a definition.
    is_entry = pl.col("long_key").is_in(entries["long_key"].implode())
    established = counts.filter((pl.col("papers") > 1) | is_entry)
    totals = established.group_by("short_key").agg(total=pl.sum("papers"))
    own = pl.col("agreeing").fill_null(0)
    return (
        entries.join(agreeing, on=sense, how="left")
        .join(totals, on="short_key", how="left")
        .with_columns(share=own / pl.col("total"), rivals=pl.col("total") - own)
        .with_columns(
            is_usual=(pl.col("share") >= USUAL_SHARE)
            & (pl.col("short_key").str.len_chars() >= FEWEST_LETTERS)
        )
    )
