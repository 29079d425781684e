"""How a score was measured, where its sentence says: resolution, split, shots and base model."""

import polars as pl

from ..wordlists import one_of
from .vocabulary import caseless, vocabulary

SENTENCE = ("doc_id", "evidence")
MODEL = r"\p{Lu}[\pL\pN.+/-]*[\pL\pN+](?: \p{Nd}[\pL\pN.-]*[\pL\pN]| \p{Nd}\b)*"


def with_settings(scores: pl.DataFrame) -> pl.DataFrame:
    """Add `setting` to the scores, which are in reading order and have an `outline`."""
    outline = pl.col("outline")
    before, after = (outline.str.split("#").list.get(at, null_on_oob=True) for at in (0, 1))
    breaks = r"[,;] | and | while "
    clause = before.str.replace(rf"(?s)^.*(?:{breaks})", "") + after.str.replace(
        rf"(?s)(?:{breaks}).*$", ""
    )
    is_alone = pl.col("dataset").n_unique().over(SENTENCE) == 1
    # What a rival was run with is not this score's setting.
    sentence = before + after.str.replace(
        r"(?s)\b(?:outperform|surpass|compared|exceed|beat|vs\b|than [^\d]).*", ""
    )
    scope = pl.when(is_alone).then(sentence).otherwise(clause)
    scores = scores.with_columns(
        scope=pl.concat_str(scope, "metric", separator=" ", ignore_nulls=True)
    )
    kinds = {
        name: matches_in("scope", pattern)
        for name, pattern in vocabulary("statements")["settings"].items()
    }
    kinds["base_model"] = _base_models()
    parts = pl.concat_list(paired_with_score(pl.col(kind)) for kind in kinds).list.drop_nulls()
    return scores.with_columns(**kinds).with_columns(
        setting=parts.list.join(", ").replace("", None)
    )


def matches_in(column: str, pattern: str) -> pl.Expr:
    """What each match in the column shows, tidily spelt."""
    shown = pl.coalesce(pl.element().str.extract_groups(caseless(pattern)).struct.unnest())
    for spelling, usual in vocabulary("statements")["spellings"].items():
        shown = shown.str.replace(spelling, usual)
    return pl.col(column).str.extract_all(caseless(pattern)).list.eval(shown)


def _base_models() -> pl.Expr:
    lead = rf"\b(?i:{one_of(vocabulary('statements')['base_model']['leads'])}) (?:an? |the )?"
    text = pl.col("scope").str.replace_all(r"(?:compar\w+|competitive|par) with", "")
    named = text.str.extract_all(lead + MODEL).list.eval(pl.element().str.replace(lead, ""))
    is_own = named.list.first().str.starts_with(pl.col("introduced")).fill_null(False)
    return pl.when(~is_own).then(named.list.set_intersection("existing"))


def paired_with_score(settings: pl.Expr) -> pl.Expr:
    """One setting holds for all of a sentence's scores, and several pair up with them in order."""
    alike = (*SENTENCE, "dataset", "metric")
    settings = settings.list.unique(maintain_order=True)
    place = pl.int_range(pl.len()).over(alike)
    return (
        pl.when(settings.list.len() == 1)
        .then(settings.list.first())
        .when(settings.list.len() == pl.len().over(alike))
        .then(settings.list.get(place, null_on_oob=True))
    )
