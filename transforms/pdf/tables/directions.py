"""Whether a lower or a higher number is the better one."""

from collections import defaultdict

from .results import Cell, Result
from .vocabulary import words

LEAST_VOTES = 2


def is_lower_better(result: Result, by_bold: dict[str | None, bool]) -> bool | None:
    """By the header's arrow, else the metric's name, else the bold type. None if none tells."""
    if result.arrow:
        return result.arrow == "↓"
    if words("lower_is_better").search(result.metric or ""):
        return True
    if words("higher_is_better").search(result.metric or ""):
        return False
    return by_bold.get(result.metric)


def directions_by_bold(cells: list[Cell]) -> dict[str | None, bool]:
    """The metrics whose bold numbers are always the lowest of their rivals, or always the highest."""
    contests = defaultdict(list)
    for cell in cells:
        contests[cell.result.contest].append(cell)
    votes = defaultdict(list)
    for (_, metric, *_), rivals in contests.items():
        bold = {cell.measure.value for cell in rivals if cell.is_bold}
        plain = [cell.measure.value for cell in rivals if not cell.is_bold]
        if bold and plain and (max(bold) < min(plain) or min(bold) > max(plain)):
            votes[metric].append(max(bold) < min(plain))
    return {
        metric: cast[0]
        for metric, cast in votes.items()
        if len(cast) >= LEAST_VOTES and len(set(cast)) == 1
    }
