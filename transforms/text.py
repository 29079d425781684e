"""Normalise text to what a reader would see."""

from html import unescape
from pathlib import Path
from unicodedata import normalize

import polars as pl

from .markup.html import resolve_html
from .markup.hyphens import resolve_hyphens
from .markup.latex import resolve_latex, resolve_urls, shield_named_signs
from .markup.markdown import resolve_emphasis, resolve_links
from .markup.rewriting import rewrite_spans, shield, substitute, unshield, where
from .wordlists import one_of, read_wordlists

TERMINAL_CODE = r"(?:\x1b\[|\x9b)[\d;?]*[A-Za-z]|\x1b\][^\x07\x1b]{0,200}(?:\x07|\x1b\\)"
INVISIBLE = r"[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufdd0-\ufdef]"
# These control codes stand for Windows' quotes and dashes, which is how HTML reads them too.
WINDOWS_SIGN = r"[\x80\x82-\x84\x86-\x8c\x8e\x91-\x9c\x9e\x9f]"
CONTROL_CODE = rf"{TERMINAL_CODE}|{INVISIBLE}|[\x81\x8d\x8f\x90\x9d]"
NOTICE = one_of(read_wordlists(Path(__file__).parent / "markup" / "data", "debris")["notices"])
# arXiv's RSS feeds put the id before the abstract, and many exports the word itself.
LEAD_IN = r"^\s*(?:arXiv:\S+ +Announce Type: [\w-]+ +)?(?:Abstract|ABSTRACT) ?[:—]\s*"
NOT_ASCII = r"[^ -~]"
ODD_SPACE = r"\s{2,}|[^\S ]"
URL = r"https?://(?:[^\s{}<>*$\\`]|\\[_%#&~](?:\{\})?)+"
PLACEHOLDER = (
    r"(?i)^[\W_]*(?:n\W?a|nan|null|none|nil|tbd|tba|unknown|untitled|abstract"
    r"|not (?:available|applicable)|(?:no|without) (?:abstract|title|summary)"
    r"(?: (?:is |was )?(?:available|provided|found|given))?"
    r"(?: for this \w+)?|(?:abstract|title) (?:is )?(?:not |un)(?:available|provided)"
    r"|this (?:article|paper) (?:does not have an|has no) abstract)?[\W_]*$"
)


def clean(texts: pl.Series) -> pl.Series:
    """Join hard wraps and resolve mark-up. Text that says nothing becomes null."""
    texts = texts.cast(pl.String)
    texts = resolve_hyphens(texts)
    texts = texts.str.replace_all("\n", " ", literal=True)
    texts = resolve_html(texts)
    texts = where(texts, r"\[|\((?:Psyc|ABS)|[△▽]|_x0|\]>", _drop_notices)
    texts = texts.str.replace(LEAD_IN, "")
    texts = where(texts, NOT_ASCII, _standardise_characters)
    texts = where(texts, r"[\\${*_`~]|--|\]\s?\(", _resolve_inline_markup)
    texts = where(texts, ODD_SPACE, lambda part: part.str.replace_all(ODD_SPACE, " "))
    texts = texts.str.strip_chars()
    return texts.set(texts.str.contains(PLACEHOLDER).fill_null(False), None)


def without_control_codes(texts: pl.Series) -> pl.Series:
    def remove(part: pl.Series) -> pl.Series:
        part = part.str.replace_all(CONTROL_CODE, "")
        return substitute(part, WINDOWS_SIGN, lambda code: unescape(f"&#{ord(code)};"))

    # Most columns have none, and Python tells that sooner than Polars compiles a pattern.
    if "".join(filter(None, texts.to_list())).isprintable():
        return texts
    return where(texts, rf"{INVISIBLE}|[\x80-\x9f]", remove)


def _standardise_characters(texts: pl.Series) -> pl.Series:
    texts = without_control_codes(texts).str.normalize("NFC")
    return substitute(texts, "[ﬀ-ﬆ]", lambda ligature: normalize("NFKC", ligature))


def _drop_notices(texts: pl.Series) -> pl.Series:
    return texts.str.replace_all(NOTICE, " ")


def _resolve_inline_markup(texts: pl.Series) -> pl.Series:
    texts = resolve_links(resolve_urls(shield_named_signs(texts)))
    texts = where(texts, URL, lambda part: rewrite_spans(part, URL, _shield_urls))
    texts = unshield(resolve_emphasis(resolve_latex(texts)))
    return where(texts, NOT_ASCII, lambda part: part.str.normalize("NFC"))


def _shield_urls(urls: pl.Series) -> pl.Series:
    return shield(urls.str.replace_all(r"\\(.)(?:\{\})?", "$1"))
