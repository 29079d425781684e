"""Normalise text to what a reader would see."""

from unicodedata import normalize

import polars as pl

from .markup.html import resolve_html
from .markup.latex import resolve_latex, resolve_urls
from .markup.markdown import resolve_emphasis, resolve_links
from .markup.rewriting import rewrite, rewrite_spans, shield, substitute, unshield, where

INVISIBLE = r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ufdd0-\ufdef]"
WRAPS = [
    # "pre-\nand post-training" has a suspended hyphen; "state-of-\nthe-art" a broken word.
    (r"-[ \t]*\r?\n\s*((?:and|or|to|vs|versus|nor)\b[^-])", "- $1"),
    (r"([\pL\d]-)\r?\n[ \t]*([\pL\d])", "$1$2"),
]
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
    texts = where(texts, r"-\s*\n", lambda part: rewrite(part, WRAPS))
    texts = texts.str.replace_all("\n", " ", literal=True)
    texts = resolve_html(texts)
    texts = texts.str.replace(LEAD_IN, "")
    texts = where(texts, NOT_ASCII, _standardise_characters)
    texts = where(texts, r"[\\${*_`~]|--|\]\s?\(", _resolve_inline_markup)
    texts = where(texts, ODD_SPACE, lambda part: part.str.replace_all(ODD_SPACE, " "))
    texts = texts.str.strip_chars()
    return texts.set(texts.str.contains(PLACEHOLDER).fill_null(False), None)


def _standardise_characters(texts: pl.Series) -> pl.Series:
    texts = texts.str.replace_all(INVISIBLE, "").str.normalize("NFC")
    return substitute(texts, "[ﬀ-ﬆ]", lambda ligature: normalize("NFKC", ligature))


def _resolve_inline_markup(texts: pl.Series) -> pl.Series:
    texts = resolve_links(resolve_urls(texts))
    texts = where(texts, URL, lambda part: rewrite_spans(part, URL, _shield_urls))
    texts = unshield(resolve_emphasis(resolve_latex(texts)))
    return where(texts, NOT_ASCII, lambda part: part.str.normalize("NFC"))


def _shield_urls(urls: pl.Series) -> pl.Series:
    return shield(urls.str.replace_all(r"\\(.)(?:\{\})?", "$1"))
