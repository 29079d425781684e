"""Days on which a file was due and none came."""

from .findings import Incident, Streaks, spell
from .rhythm import DeliverySlot


def find_missing(slots: list[DeliverySlot]) -> list[Incident]:
    streaks = Streaks("missing")
    rhythm = None
    for slot in slots:
        # A stale file on a day of rest does not end an outage.
        if slot.day and (slot.is_due or slot.day.is_fresh):
            streaks.end()
        elif slot.is_due:
            rhythm = rhythm if streaks.length else slot.rhythm
            incident = streaks.extend(slot.on, "error")
            when = (
                f"on {spell(slot.on)}"
                if streaks.length == 1
                else f"from {spell(incident.first_day)} to {spell(slot.on)}"
            )
            incident.message = f"Expected a file {rhythm}, but none came {when}."
    return streaks.incidents
