"""What is rising and falling, as a short list shows it."""

from ..snapshots import Row

# Two terms that overlap are one finding if the rarer is in this share of the other's papers.
SAME_FINDING = 0.8


def clearest(lifts: list[Row], type: str, trend: str, most: int) -> list[Row]:
    """`lifts` have the clearest first. “language processing” does not follow its whole term."""
    shown: list[Row] = []
    for row in lifts:
        if len(shown) == most:
            break
        if (row["type"], row["trend"]) == (type, trend) and not any(
            type == "term" and _repeats(row, each) for each in shown
        ):
            shown.append(row)
    return shown


def _repeats(term: Row, other: Row) -> bool:
    shorter, longer = sorted((f" {each['name']} " for each in (term, other)), key=len)
    fewer, more = sorted(each["papers"] + each["baseline_papers"] for each in (term, other))
    return shorter in longer and bool(fewer >= SAME_FINDING * more)
