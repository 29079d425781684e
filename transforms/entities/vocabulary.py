"""Word lists and patterns, which are kept as data files in `data/`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent / "data"


@cache
def vocabulary(subject: str) -> dict[str, Any]:
    """The contents of `data/<subject>.toml`."""
    return tomllib.loads((DATA / f"{subject}.toml").read_text(encoding="utf-8"))


def any_of(patterns: list[str]) -> str:
    return f"(?:{'|'.join(patterns)})"
