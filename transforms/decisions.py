"""Standardise the many wordings of a review decision."""

import polars as pl

from .entities.vocabulary import vocabulary
from .wordlists import one_of


def outcome(decision: pl.Expr) -> pl.Expr:
    """`poster` for "Accept (Poster)"; null for a wording that tells no outcome."""
    words = vocabulary("decisions")
    rules = [*words["outcomes"].items(), *words["otherwise"].items()]
    return pl.coalesce(
        pl.when(_words(decision).str.contains(_any_of(patterns))).then(pl.lit(name))
        for name, patterns in rules
    )


def is_unmistakable(status: pl.Expr) -> pl.Expr:
    """Whether a status is a review decision wherever it stands, unlike "Active" or "Long"."""
    rest = _words(status).str.replace_all(_any_of(vocabulary("decisions")["ambiguous"]), "")
    return outcome(rest).is_not_null()


def _words(text: pl.Expr) -> pl.Expr:
    return text.str.to_lowercase().str.replace_all(r"[\W_]+", " ")


def _any_of(patterns: list[str]) -> str:
    return rf"\b{one_of(patterns)}\b"
