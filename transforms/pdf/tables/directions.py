"""Whether a lower or a higher number is the better one."""

from collections import defaultdict
from functools import lru_cache

from .results import Cell
from .vocabulary import words

LEAST_VOTES = 2


@lru_cache(maxsize=256)
def better_by_label(metric: str | None, arrow: str = "") -> str | None:
    """`higher` or `lower`, by the header's arrow or else by the metric's name."""
    if arrow:
        return "lower" if arrow == "↓" else "higher"
    for way in ("lower", "higher"):
        if metric and (
            words(f"{way}_is_better").search(metric) or words(f"short_{way}").fullmatch(metric)
        ):
            return way
    return None


def better_by_bold(cells: list[Cell]) -> dict[str | None, str]:
    """For the metrics whose bold numbers are always below their rivals', or always above."""
    contests = defaultdict(list)
    for cell in cells:
        contests[cell.result.contest].append(cell)
    votes = defaultdict(list)
    for (_, metric, *_), rivals in contests.items():
        bold = {cell.measure.value for cell in rivals if cell.is_bold}
        plain = [cell.measure.value for cell in rivals if not cell.is_bold]
        if bold and plain and (max(bold) < min(plain) or min(bold) > max(plain)):
            votes[metric].append("lower" if max(bold) < min(plain) else "higher")
    return {
        metric: cast[0]
        for metric, cast in votes.items()
        if len(cast) >= LEAST_VOTES and len(set(cast)) == 1
    }
