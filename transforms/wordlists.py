"""Word lists and patterns, which are kept as a TOML file for each subject."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def read_wordlists(folder: Path, subject: str) -> dict[str, Any]:
    return tomllib.loads((folder / f"{subject}.toml").read_text(encoding="utf-8"))


def one_of(patterns: list[str]) -> str:
    """A regular expression that matches any of these."""
    return f"(?:{'|'.join(patterns)})"
