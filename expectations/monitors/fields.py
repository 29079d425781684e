"""A source that drops a field which it always had, or adds one that it never had."""

from collections import deque
from statistics import median

from .days import Day
from .findings import Incident, spell

FEWEST_DAYS = 5
RECENT_DAYS = 20
# A far smaller file may lack an optional field by chance.
SMALLEST_PART = 0.5


def find_changed_fields(days: list[Day]) -> list[Incident]:
    incidents: list[Incident] = []
    recent: deque[Day] = deque(maxlen=RECENT_DAYS)
    ever_seen: set[str] = set()
    for day in days:
        if not day.fields:
            continue
        if incidents:
            # By now the feed has either gone back, or shown that the change is meant.
            incidents[-1].is_open = False
        is_sizeable = not recent or day.records >= SMALLEST_PART * median(d.records for d in recent)
        if len(recent) >= FEWEST_DAYS:
            always = frozenset.intersection(*(each.fields for each in recent))
            lost = always - day.fields if is_sizeable else frozenset()
            is_steady = len({each.fields for each in list(recent)[-FEWEST_DAYS:]}) == 1
            gained = day.fields - ever_seen if is_steady or lost else frozenset()
            if lost or gained:
                incidents.append(_incident(day, lost, gained))
        ever_seen |= day.fields
        # A small day does not excuse the field from the next day that is large enough to tell.
        if is_sizeable or day.fields >= recent[-1].fields:
            recent.append(day)
    return incidents


def _incident(day: Day, lost: frozenset[str], gained: frozenset[str]) -> Incident:
    changes = [
        f"{verb} {', '.join(f'`{name}`' for name in sorted(names))}"
        for verb, names in (("lacked", lost), ("added", gained))
        if names
    ]
    message = f"Expected the usual fields on {spell(day.on)}, but the feed {' and '.join(changes)}."
    return Incident("fields", "warning" if lost else "info", day.on, day.on, message)
