"""The ways to write a field's name before its value."""

import re

LABEL = re.compile(
    r"(?:[-*+•] )?[*_]{0,2}([^\W\d_][\w ;/()-]{0,30}?)[*_]{0,2} ?[:：](?!//)[*_]{0,2}\s*(.*)"
)
ABSTRACT_LABEL = re.compile(
    r"\**(Abstract|ABSTRACT)\**(?:\.|\s?[—–-]|(?<=T) (?=[A-Z].{40}))\**\s*(.*)"
)
# Spellings that only the commonest fields may have, as ordinary sentences come close to them.
NAME = r"((?i:title|abstract|authors?|keywords))"
RARE_LABEL = re.compile(rf"(?:\[{NAME}\](?!\(|[\s|]+\[):?|<{NAME}>|{NAME} [-–—=] )\s*(.*)")
NUMBERED_LABEL = re.compile(rf"{NAME} #?\d+:\s*(.*)")
CLOSING_TAG = re.compile(rf"\s*</{NAME}>$")


def with_plain_label(text: str, are_numbered: bool) -> str:
    """Make "Title: X" of "[Title] X", "Title = X" and, if labels `are_numbered`, "Title 3: X"."""
    match = RARE_LABEL.match(text) or (are_numbered and NUMBERED_LABEL.match(text))
    if not match:
        return text
    *names, value = match.groups()
    return f"{next(filter(None, names))}: {value}"
