"""The formats, and how each is told from a file's first bytes."""

from collections.abc import Callable

from .json_lines import read_json_lines
from .prose import read_prose
from .source import Records, Source

READERS: dict[str, Callable[[Source], Records]] = {"text": read_prose, "jsonl": read_json_lines}
FORMATS = tuple(READERS)
BINARY_FORMATS = ("xlsx", "parquet")


def choose_format(source: Source) -> str:
    return source.options.format or ("jsonl" if source.text.head.lstrip()[:1] == "{" else "text")
