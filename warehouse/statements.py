"""The SQL files that ship in `sql/`."""

from functools import cache
from pathlib import Path

SQL = Path(__file__).parent.parent / "sql"


@cache
def statement(name: str) -> str:
    """The text of `sql/<name>.sql`."""
    return (SQL / f"{name}.sql").read_text(encoding="utf-8")


def names_in(folder: str) -> list[str]:
    return [f"{folder}/{path.stem}" for path in sorted((SQL / folder).glob("*.sql"))]


def leading_comment(name: str) -> list[str]:
    """The lines of the comment that opens a file, without their dashes."""
    lines = []
    for line in statement(name).splitlines():
        if not line.startswith("--"):
            break
        lines.append(line.removeprefix("--").removeprefix(" "))
    return lines
