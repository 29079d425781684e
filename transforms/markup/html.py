"""HTML and JATS. Only known tags go, since abstracts also talk about tokens such as <think>."""

from html import unescape

import polars as pl

from .rewriting import rewrite, substitute, where
from .scripts import lowered, raised

ENTITY = r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});"
ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?"""
BLOCK = "p|br|div|li|ul|ol|h[1-6]|sec|title|list|list-item|abstract|abstracttext"
INLINE = (
    "a|b|i|u|em|strong|span|sub|sup|inf|code|tt|font|small|scp|sc|italic|bold|underline|monospace"
    "|url|uri|ext-link|xref|inline-formula|fixed-case|named-content|styled-content"
)
TAG = rf"(?i)</?(?:(?:jats|mml):[\w-]+|{BLOCK}|{INLINE}|tex-math|tex){ATTRIBUTES}>"

RULES = [
    (r"(?i)<(?:jats:)?(?:title|h[1-6])>\s*abstract\s*</[^<>]+>", " "),
    (r"(?i)<((?:jats:)?(?:title|h[1-6]))>([^<>]*[^<>:.\s])\s*</[^<>]+>", " $2: "),
    (r"""(?i)<a\s[^<>]*href=["'](https?://[^"'<>\s]+)["'][^<>]*>([^<>]*)</a>""", "[$2]($1)"),
    (rf"(?i)<(?:jats:)?(?:tex-math|tex){ATTRIBUTES}>\$*([^<>$]+)\$*</[^<>]+>", "$$$1$$"),
    (rf"(?i)</?(?:jats:)?(?:{BLOCK}){ATTRIBUTES}>", " "),
    (TAG, ""),
    (r"<(https?://[^\s<>]+)>", "$1"),
]


def resolve_html(texts: pl.Series) -> pl.Series:
    # Exports often escape their HTML once more.
    for _ in range(2):
        texts = where(texts, ENTITY, lambda part: substitute(part, ENTITY, unescape))
    return where(texts, "<", _drop_tags)


def _drop_tags(texts: pl.Series) -> pl.Series:
    script = r"<(?:jats:)?(?:sup|sub|inf)>[\d+−-]+</"
    return rewrite(substitute(texts, script, _shift), RULES)


def _shift(opening: str) -> str:
    return raised(opening) if "sup>" in opening else lowered(opening)
