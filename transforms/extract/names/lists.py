"""The word lists and name lists that ship with the model."""

from pathlib import Path

import polars as pl

from ..wordlists import wordlists

DATA = Path(__file__).parent / "data"


def name_key(name: pl.Expr) -> pl.Expr:
    """What the spellings of a name share: "MS-COCO" and "MS COCO", "ViTs" and "ViT"."""
    singular = name.str.replace(r"(\p{Lu}|Net|ViT|DiT|MoE)s$", "$1")
    return singular.str.normalize("NFKC").str.to_lowercase().str.replace_all(r"[^\pL\pN+]", "")


def word_list(name: str) -> list[str]:
    return list(wordlists("names")[name])
