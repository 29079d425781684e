"""Find the acronyms that an abstract spells out, in either order."""

import polars as pl

from ...schema.names import ACRONYMS
from .alignment import WIDTH, align
from .spans import find_spans, text_before
from .wordlists import any_of

LETTER = r"[A-Za-z0-9α-ωΑ-Ω²³]"
CAPITALISED = rf"(?:{LETTER}+[-&])*(?:{LETTER}+[-&]?[A-Z]|[A-Z][0-9]){LETTER}*(?:[-&]{LETTER}+)*\+*"
# In brackets, a short form may also be a plain name, or two words: "(Video LLM)".
SHORT_FORM = rf"\([A-Z][A-Za-z]{{1,9}} [A-Z]{{2,6}}s?\)|{CAPITALISED}|\([A-Z][a-z]{{1,11}}\)"
NAME_BEFORE_BRACKET = r" [A-Z][a-z]{2,11} \("
MAX_LENGTH = 18
CUE_WIDTH = 32
# A long form has at most this many words more than its short form has characters.
SPARE_WORDS = 5
CLAUSE_BEFORE = r"^.*(?:[.!?;:] |[()\[\]=])"
CLAUSE_AFTER = r"(?:[.!?;:](?: |$)|[()\[\]=]).*$"
ENDS_IN_PLAIN_WORD = r"\b\pL\p{Ll}+$"
FAMILY = r"^(\pL{3,})[- ]?\d"
QUOTES = " \"'“”‘’"

# How well the letters must fit: a bracket is strong evidence by itself, a comma is not.
FIT_IN_BRACKETS, FIT_OF_LOOSE_PHRASE, FIT_IN_APPOSITION = 0.2, 0.45, 0.65
# How far after the short form its long form may begin.
GAP_IN_BRACKETS, GAP_IN_APPOSITION = 16, 32


def find_acronyms(documents: pl.DataFrame) -> pl.DataFrame:
    """One row per paper and short form, with the offsets of the short form where it is defined."""
    best_first = find_definitions(documents).sort("fit", descending=True, maintain_order=True)
    distinct = best_first.unique(["doc_id", "short_form"], keep="first")
    placed = distinct.join(documents.select("doc_id", "abstract"), on="doc_id")
    return ACRONYMS.conform(
        placed.with_columns(is_applied=_is_applied()).sort("doc_id", "char_start")
    )


def find_short_forms(documents: pl.DataFrame) -> pl.DataFrame:
    """Every word that may be a short form: doc_id, short_form, char_start, char_end."""
    has_lead_in = pl.col("text").str.contains("^[( ]").cast(pl.Int32)
    return (
        pl.concat(find_spans(documents, pattern) for pattern in (SHORT_FORM, NAME_BEFORE_BRACKET))
        .select(
            "doc_id",
            short_form=pl.col("text").str.strip_chars("( )"),
            char_start=pl.col("char_start") + has_lead_in,
        )
        .with_columns(char_end=pl.col("char_start") + _length("short_form"))
        .filter(_length("short_form") <= MAX_LENGTH)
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
    definitions = pl.concat([_long_form_first(candidates), _short_form_first(candidates)])
    return definitions.filter(_is_plausible())


def _long_form_first(candidates: pl.DataFrame) -> pl.DataFrame:
    """Read "Long Form (LF)" and "Long Form, termed LF"."""
    naming = rf"{any_of('acronyms', 'naming')}(?: as|,)? "
    link = (
        rf"[{QUOTES}]*(?:(?: {naming})?[(\[] ?(?:{naming})?|,? {naming}|, |: | ?[–—] ?)[{QUOTES}]*$"
    )
    is_closed = pl.col("after").str.contains(rf"^(?:'s)?[{QUOTES}]*[)\],;:]")
    is_bracketed = pl.col("link").str.contains(r"[(\[]") & is_closed
    is_named = pl.col("link").str.contains("[a-z]{3}")
    phrase = pl.col("before").str.strip_suffix(pl.col("link")).str.replace(CLAUSE_BEFORE, "")
    pairs = (
        candidates.with_columns(link=pl.col("before").str.tail(28).str.extract(link, 0))
        .drop_nulls("link")
        .filter(is_bracketed | is_named | pl.col("after").str.contains(r"^[,.)]"))
        .with_columns(phrase=phrase)
        .with_columns(phrase=_last_words(pl.col("phrase"), _length("short_form") + SPARE_WORDS))
        # "ROC-AUC, PR-AUC," is a list of names, however well the letters fit.
        .filter((pl.col("link") != ", ") | pl.col("phrase").str.contains(ENDS_IN_PLAIN_WORD))
        .with_columns(
            offset=pl.col("char_start") - _length("link") - _length("phrase"),
            needed=pl.when(is_bracketed).then(FIT_IN_BRACKETS).otherwise(FIT_IN_APPOSITION),
        )
    )
    return _aligned(pairs, to_end=True)


def _short_form_first(candidates: pl.DataFrame) -> pl.DataFrame:
    """Read "LF (Long Form)", "LF: Long Form" and "LF, a Long Form"."""
    lead_in = rf"(?:{any_of('acronyms', 'expanding')} )?(?:(?:an?|the) )?"
    link = rf"^[{QUOTES}]*(?:[(:=–—]|- |, | (?:stands|is short) for) ?{lead_in}[{QUOTES}]*"
    rest = pl.col("after").str.strip_prefix(pl.col("link"))
    # After a bare comma, only capitals tell a long form from the rest of the sentence.
    runs_on = (pl.col("link") == ", ") & ~rest.str.contains(r"^[A-Z][a-z]\S+ \S+ ")
    pairs = (
        candidates.with_columns(link=pl.col("after").str.extract(link, 0))
        .drop_nulls("link")
        .filter(~runs_on)
        .with_columns(
            phrase=rest.str.replace(CLAUSE_AFTER, ""),
            offset=pl.col("char_end") + _length("link"),
        )
    )
    fills_bracket = pairs.filter(
        pl.col("link").str.contains("(", literal=True),
        rest.str.slice(_length("phrase"), 1).is_in([")", ";"]),
        ~pl.col("phrase").str.starts_with("e.g"),
    )
    gap = pl.col("long_start") - pl.col("char_end")
    whole = _aligned(fills_bracket.with_columns(needed=FIT_IN_BRACKETS), to_end=True)
    whole = whole.filter(gap <= GAP_IN_BRACKETS)
    # Most of the rest are not definitions, and the first letter shows it without an alignment.
    early_words = " " + pl.col("phrase").str.head(GAP_IN_APPOSITION).str.replace_all("-", " ")
    initial = " " + pl.col("short_form").str.head(1)
    others = pairs.filter(
        early_words.str.to_lowercase().str.contains(initial.str.to_lowercase(), literal=True)
    ).join(whole, on=["doc_id", "char_start"], how="anti", maintain_order="left")
    opening = _aligned(others.with_columns(needed=FIT_IN_APPOSITION), to_end=False)
    is_phrase = pl.col("long_form").str.contains("[ -]")
    return pl.concat([whole, opening.filter(gap <= GAP_IN_APPOSITION, is_phrase)])


def _aligned(pairs: pl.DataFrame, *, to_end: bool) -> pl.DataFrame:
    """The pairs whose `phrase`, found at `offset`, spells the short form as well as `needed`."""
    pairs = pairs.filter(_length("phrase") > _length("short_form") + 2)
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


def _is_plausible() -> pl.Expr:
    short_form, long_form = pl.col("short_form"), pl.col("long_form")
    # Some letters of almost any name can be found in a long run of ordinary words.
    plain_words = long_form.str.count_matches("(?:^| )[a-z]{4}")
    is_loose = plain_words > short_form.str.count_matches("[A-Z]").clip(upper_bound=3)
    return pl.all_horizontal(
        _length("long_form") > _length("short_form") + 2,
        ~is_loose | (pl.col("fit") >= FIT_OF_LOOSE_PHRASE),
        # "SAM (PartSAM)" repeats a name; it does not explain it.
        ~long_form.str.contains(short_form, literal=True),
        # "Gemini (gemini-1.5-flash)" names an edition.
        ~(
            (
                " " + long_form.str.to_lowercase().str.replace_all("[-/_]|([0-9])", " $1")
            ).str.contains(" " + short_form.str.to_lowercase() + " ", literal=True)
            & long_form.str.contains("[0-9]")
        ),
        # "GPT-4 Turbo" is a sibling of "GPT-4o".
        (short_form.str.extract(FAMILY) != long_form.str.extract(FAMILY)).fill_null(True),
        long_form.str.contains("[a-z]{2}|[A-Z]{5}"),
        ~long_form.str.contains(r"\.[a-z]+/| (?:and|or|that|the|an?|of|in|for|with|to)$"),
        # "stages (S1)" numbers something.
        ~short_form.str.contains(r"^[A-Z][0-9]+$"),
    )


def _is_applied() -> pl.Expr:
    """As in "measured by Long Form (LF)" and "Long Form (LF) was performed"."""
    start = pl.min_horizontal("char_start", "long_start")
    end = pl.max_horizontal("char_end", pl.col("long_start") + _length("long_form"))
    before = text_before(start, CUE_WIDTH).str.to_lowercase()
    after = pl.col("abstract").cast(pl.String).str.slice(end, CUE_WIDTH)
    return before.str.contains(
        rf"(?:^| ){any_of('acronyms', 'applying')} (?:an? |the )?$"
    ) | after.str.contains(rf"^\)? {any_of('acronyms', 'applied')}[ ,.]")


def _last_words(phrase: pl.Expr, count: pl.Expr) -> pl.Expr:
    return phrase.str.split(" ").list.tail(count).list.join(" ")


def _length(column: str) -> pl.Expr:
    return pl.col(column).str.len_chars().cast(pl.Int32)
