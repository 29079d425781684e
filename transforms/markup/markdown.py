"""Markdown links and emphasis. A lone star or underscore (A*, 2*3, top_k) is not emphasis."""

import polars as pl

from .rewriting import rewrite, where

LINK_TARGET = r"\((https?://(?:[^\s()]|\([^\s()]*\))+)\)"
LINKS = [
    (rf"\[(?:https?://|www\.|github\.com/)[^\]\s]*\]\s?{LINK_TARGET}", "$1"),
    (rf"!?\[([^\[\]]+)\]{LINK_TARGET}", "$1 ($2)"),
]

OPENS = r"""(^|[\s(\[“"'/—–-])"""
CLOSES = r"""($|[\s)\]”"'.,;:!?/—–-])"""
EMPHASIS = [
    (r"\*\*\*([^\s*](?:[^*]*[^\s*])?)\*\*\*", "$1"),
    (r"\*\*([\w(\[“\"'+~<>≈$-](?:[^*]|\*[^*])*?)\*\*", "$1"),
    (rf"{OPENS}\*([\w(“\"](?:[^*]{{0,200}}[^\s*])?)\*", "$1$2"),
    # A match uses up the space that the next one opens with, hence twice.
    *[(rf"{OPENS}(?:__|_)([^\s_](?:[^_]{{0,200}}[^\s_])?)(?:__|_){CLOSES}", "$1$2$3")] * 2,
    (r"`([^`'\s](?:[^`']{0,80}[^`'\s])?)`", "$1"),
]


def resolve_links(texts: pl.Series) -> pl.Series:
    return where(texts, r"\]\s?\(http", lambda part: rewrite(part, LINKS))


def resolve_emphasis(texts: pl.Series) -> pl.Series:
    return where(texts, "[*_`]", lambda part: rewrite(part, EMPHASIS))
