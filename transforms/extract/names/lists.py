"""The word lists and name lists that ship with the model."""

from functools import cache
from pathlib import Path

import polars as pl

DATA = Path(__file__).parent / "data"


def name_key(name: pl.Expr) -> pl.Expr:
    """What the spellings of a name share: "MS-COCO" and "MS COCO", "ViTs" and "ViT"."""
    singular = name.str.replace(r"(\p{Lu}|Net)s$", "$1")
    return singular.str.normalize("NFKC").str.to_lowercase().str.replace_all(r"[^\pL\pN+]", "")


@cache
def word_list(name: str) -> list[str]:
    """A file with an entry a line; `#` starts a comment line."""
    lines = (DATA / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
