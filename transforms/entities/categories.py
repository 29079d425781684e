"""Tell trained models and general techniques from the other methods."""

import polars as pl

from ..wordlists import one_of
from .vocabulary import vocabulary

PARAMETER_COUNT = r"\pL.*(?:\d[bB]|[- ]\d{3}M)\b"


def is_model_name(name: pl.Expr) -> pl.Expr:
    """Whether a name gives a size, or is a known family's with nothing but editions after it."""
    words = vocabulary("models")
    family = one_of(words["families"] + words["endings"])
    release = rf"^{one_of(words['makers'])}?{family}{one_of(words['editions'])}*$"
    # A letter is an edition by itself or beside a number: ViT-B and YOLOv8n, but not GPTQ.
    numbered = name.str.to_lowercase().str.replace_all(r"[- ]([a-z])\b", "${1}0")
    squeezed = numbered.str.replace_all(r"[^\pL\pN.]", "")
    return name.str.contains(PARAMETER_COUNT) | squeezed.str.contains(release)


def category() -> pl.Expr:
    """From an entity's `type` and `name`."""
    return (
        pl.when(pl.col("type") != "method")
        .then(None)
        .when(is_model_name(pl.col("name")))
        .then(pl.lit("model"))
        .otherwise(pl.lit("method"))
    )
