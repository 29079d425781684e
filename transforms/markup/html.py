"""HTML and JATS. Only known tags go, since abstracts also talk about tokens such as <think>."""

from html import unescape

import polars as pl

from .formulas import resolve_formulas
from .rewriting import rewrite, substitute, where
from .scripts import lowered, raised

ENTITY = r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});"
ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?"""
BLOCK = "p|br|div|li|ul|ol|h[1-6]|sec|title|list|list-item|abstract|abstracttext|para|simple-para"
INLINE = (
    "a|b|i|u|em|strong|span|sub|sup|inf|code|tt|font|small|scp|sc|italic|bold|underline|monospace"
    "|url|uri|ext-link|xref|inline-formula|fixed-case|named-content|styled-content"
    "|emphasis|superscript|subscript|alternatives|inline-graphic"
)
PREFIX = r"(?:jats|mml|ce|ns\d+):"
TAG = rf"(?i)</?(?:{PREFIX}[\w-]+|{BLOCK}|{INLINE}|tex-math|tex){ATTRIBUTES}>"
SIDE_SECTION = "(?:graphic(?:al)?|visual|video) abstract"

RULES = [
    (r"(?is)<CopyrightInformation>.*?(?:</CopyrightInformation>|$)", " "),
    (r"(?is)<(?:jats:)?fig\b[^<>]*>.*?</(?:jats:)?fig>", " "),
    (rf"(?is)<(?:jats:)?sec\b[^<>]*>\s*<(?:jats:)?title>\s*{SIDE_SECTION}\s*</.*?sec>", " "),
    (r"""(?i)<AbstractText\b[^<>]*\bLabel=["']UNLABELLED["'][^<>]*>""", " "),
    (r"""(?i)<AbstractText\b[^<>]*\bLabel=["']([^"'<>]+)["'][^<>]*>""", " $1: "),
    (rf"(?i)<(?:{PREFIX})?(?:title|h[1-6])>\s*abstract\s*</[^<>]+>", " "),
    (rf"(?i)<((?:{PREFIX})?(?:title|h[1-6]))>([^<>]*[^<>:.\s])\s*</[^<>]+>", " $2: "),
    (r"""(?i)<a\s[^<>]*href=["'](https?://[^"'<>\s]+)["'][^<>]*>([^<>]*)</a>""", "[$2]($1)"),
    (rf"(?i)<(?:jats:)?(?:tex-math|tex){ATTRIBUTES}>\$*([^<>$]+)\$*</[^<>]+>", "$$$1$$"),
    (rf"(?i)</?(?:{PREFIX})?(?:{BLOCK}){ATTRIBUTES}>", " "),
    (TAG, ""),
    (r"<(https?://[^\s<>]+)>", "$1"),
]


def resolve_html(texts: pl.Series) -> pl.Series:
    return where(texts, rf"<|{ENTITY}|\\documentclass", _resolve)


def _resolve(texts: pl.Series) -> pl.Series:
    texts = resolve_formulas(texts)
    # Exports often escape their HTML once more.
    for _ in range(2):
        texts = where(
            texts, ENTITY, lambda part: resolve_formulas(substitute(part, ENTITY, unescape))
        )
    return where(texts, "<", _drop_tags)


def _drop_tags(texts: pl.Series) -> pl.Series:
    script = rf"(?i)<(?:{PREFIX})?(?:sup|sub|inf|superscript|subscript)>[\d+−-]+</"
    return rewrite(substitute(texts, script, _shift), RULES)


def _shift(opening: str) -> str:
    tag, _, content = opening.partition(">")
    return f"{tag}>{raised(content) if 'sup' in tag.lower() else lowered(content)}"
