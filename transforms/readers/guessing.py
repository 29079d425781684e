"""Find a title or an abstract under a name that no alias covers, such as `abstract_clean`."""

from statistics import median
from typing import Any

from .input_file import InputFile
from .vocabulary import TEXT_FIELDS, data_file, key_of

ROWS_SAMPLED = 50
FEWEST_WORDS = {"title": 2, "abstract": 15}


def guess_text_fields(rows: list[dict[str, Any]], source: InputFile) -> None:
    """A guess needs both a name that hints at the field, and values that are long enough."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    found = source.vocabulary.candidates(names)
    if "abstract" in found:
        return
    for field in TEXT_FIELDS:
        hints = data_file("words")[f"{field}_hints"]
        likely = [
            name
            for name in names
            if (key_of(name).startswith(field) or key_of(name) in hints)
            and _words(rows, name) >= FEWEST_WORDS[field]
        ]
        if likely and field not in found:
            source.guesses[field] = name = max(likely, key=lambda name: _words(rows, name))
            source.note(
                f"{name!r} was taken as the {field}. If it is not, use --map {field}=FIELD."
            )


def _words(rows: list[dict[str, Any]], name: str) -> float:
    texts = [row[name] for row in rows if isinstance(row.get(name), str) and row[name]]
    return median(len(text.split()) for text in texts) if texts else 0
