"""Find the acronyms that an abstract spells out, in either order."""

import polars as pl

from ..schema.names import ACRONYMS
from .alignment import MAX_LETTERS, WIDTH, align
from .spans import find_spans, text_before
from .wordlists import any_of

# A word with a capital that is not just its first letter, or a lone capitalised word in brackets.
WORD = r"[A-Za-z0-9α-ωΑ-Ω²³]"
SHORT_FORM = (
    rf"(?:{WORD}+[-&])*(?:{WORD}+[-&]?[A-Z]|[A-Z][0-9]){WORD}*(?:[-&]{WORD}+)*\+*"
    r"|\([A-Z][a-z]{1,11}\)|[A-Z][a-z]{2,11} \("
)
CLAUSE_BEFORE = r"^.*(?:[.!?;:] |[()\[\]=])"
CLAUSE_AFTER = r"(?:[.!?;:](?: |$)|[()\[\]=]).*$"
QUOTES = " \"'“”‘’"

# How well the letters must fit: a bracket is strong evidence by itself, a comma is not.
FIT_IN_BRACKETS, FIT_IN_APPOSITION = 0.2, 0.65


def find_acronyms(documents: pl.DataFrame) -> pl.DataFrame:
    """One row per paper and short form, with the offsets of the short form where it is defined."""
    best_first = find_definitions(documents).sort("fit", descending=True, maintain_order=True)
    distinct = best_first.unique(["doc_id", "short_form"], keep="first")
    return ACRONYMS.conform(distinct.sort("doc_id", "char_start"))


def find_short_forms(documents: pl.DataFrame) -> pl.DataFrame:
    """Every word that may be a short form: doc_id, short_form, char_start, char_end."""
    short_form = pl.col("text").str.strip_chars("( )")
    char_start = pl.col("char_start") + pl.col("text").str.starts_with("(").cast(pl.Int32)
    return (
        find_spans(documents, SHORT_FORM)
        .select(
            "doc_id",
            short_form=short_form,
            is_acronym=short_form.str.count_matches("[A-Z]")
            > short_form.str.count_matches("[a-z]"),
            char_start=char_start,
            char_end=char_start + short_form.str.len_chars().cast(pl.Int32),
        )
        .filter(pl.col("short_form").str.len_chars() <= MAX_LETTERS + 4)
    )


def find_definitions(documents: pl.DataFrame) -> pl.DataFrame:
    """Every short form with a long form beside it, which begins at `long_start`."""
    abstracts = documents.select("doc_id", pl.col("abstract").cast(pl.String))
    candidates = (
        find_short_forms(documents)
        .join(abstracts, on="doc_id", maintain_order="left")
        .with_columns(
            before=text_before(pl.col("char_start"), WIDTH),
            after=pl.col("abstract").str.slice(pl.col("char_end"), WIDTH - 1),
        )
        .drop("abstract")
    )
    return pl.concat([_long_form_first(candidates), _short_form_first(candidates)]).filter(
        pl.col("long_form").str.len_chars() > pl.col("short_form").str.len_chars() + 2,
        # "GPT-4 models (GPT-4)" repeats a name; it does not explain it.
        ~_words(pl.col("long_form")).str.contains(_words(pl.col("short_form")), literal=True),
    )


def _long_form_first(candidates: pl.DataFrame) -> pl.DataFrame:
    """Read "Long Form (LF)" and "Long Form, termed LF"."""
    naming = rf"{any_of('acronyms', 'naming')}(?: as|,)? "
    link = rf"[{QUOTES}]*(?:[(\[] ?(?:{naming})?|,? {naming}|, |: | ?[–—] ?)[{QUOTES}]*$"
    before = pl.col("before")
    is_bracketed = pl.col("link").str.contains(r"[(\[]") & pl.col("after").str.contains(
        rf"^(?:'s)?[{QUOTES}]*[)\],;:]"
    )
    lead = before.str.strip_suffix(pl.col("link"))
    phrase = lead.str.replace(CLAUSE_BEFORE, "")
    pairs = (
        candidates.with_columns(link=before.str.tail(24).str.extract(link, 0))
        .drop_nulls("link")
        .filter(
            is_bracketed
            | pl.col("link").str.contains("[a-z]{3}")
            | pl.col("after").str.contains(r"^[,.)]")
        )
        .with_columns(phrase=phrase)
        .with_columns(
            offset=pl.col("char_start") - _length("link") - _length("phrase"),
            needed=pl.when(is_bracketed).then(FIT_IN_BRACKETS).otherwise(FIT_IN_APPOSITION),
        )
    )
    return _aligned(pairs, to_end=True)


def _short_form_first(candidates: pl.DataFrame) -> pl.DataFrame:
    """Read "LF (Long Form)", "LF: Long Form" and "LF, a Long Form"."""
    expanding = rf"(?:{any_of('acronyms', 'expanding')} )?"
    link = rf"^[{QUOTES}]*(?:[(:=–—]|- |, ) ?{expanding}(?:(?:an?|the) )?[{QUOTES}]*"
    rest = pl.col("after").str.strip_prefix(pl.col("link"))
    pairs = (
        candidates.with_columns(link=pl.col("after").str.extract(link, 0))
        .drop_nulls("link")
        .filter(~pl.col("link").str.contains(r"^ ?, $") | rest.str.contains(r"^\S+ \S+ "))
        .with_columns(
            phrase=rest.str.replace(CLAUSE_AFTER, ""),
            offset=pl.col("char_end") + _length("link"),
        )
    )
    fills_bracket = (
        pl.col("link").str.contains("(", literal=True)
        & rest.str.slice(_length("phrase"), 1).is_in([")", ";"])
        & ~pl.col("phrase").str.contains(r"^(?:e\.g|[^A-Za-z]*$)")
    )
    pairs = pairs.with_columns(fills_bracket=fills_bracket)
    whole = _aligned(
        pairs.filter("fills_bracket").with_columns(needed=FIT_IN_BRACKETS), to_end=True
    ).filter(pl.col("long_start") - pl.col("char_end") <= 16)
    opening = _aligned(
        pairs.join(whole, on=["doc_id", "char_start"], how="anti").with_columns(
            needed=FIT_IN_APPOSITION
        ),
        to_end=False,
    ).filter(pl.col("long_start") - pl.col("char_end") <= 32)
    return pl.concat([whole, opening])


def _aligned(pairs: pl.DataFrame, *, to_end: bool) -> pl.DataFrame:
    """The pairs whose `phrase`, found at `offset`, spells the short form as well as `needed`."""
    found = align(pairs["short_form"], pairs["phrase"], to_end=to_end)
    long_form = pl.col("phrase").str.slice("start", (pl.col("end") - pl.col("start")).clip(0))
    return (
        pairs.hstack(found)
        .filter(pl.col("fit") >= pl.col("needed"))
        .select(
            *["doc_id", "short_form", "char_start", "char_end", "fit"],
            long_form=long_form.str.strip_chars_end(QUOTES + ","),
            long_start=pl.col("offset") + pl.col("start"),
        )
    )


def _length(column: str) -> pl.Expr:
    return pl.col(column).str.len_chars().cast(pl.Int32)


def _words(text: pl.Expr) -> pl.Expr:
    return " " + text.str.replace_all(r"[-,/]", " ") + " "
