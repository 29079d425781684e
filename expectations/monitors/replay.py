"""Files that bring again what the feed has brought before."""

from datetime import timedelta

from ...transforms.plurals import count
from .findings import Incident, Streaks, spell
from .rhythm import DeliverySlot

# Outside its rhythm a feed may replay as a matter of course, as at weekends. It takes this much
# history to know that it does not.
SHORTEST_PAST = timedelta(weeks=3)
FEWEST_ARRIVALS = 5
ROUTINE_SHARE = 0.2


def find_replays(slots: list[DeliverySlot]) -> list[Incident]:
    streaks = Streaks("replay")
    arrivals = 0
    spare_days_replayed: list[bool] = []
    for slot in slots:
        if not (day := slot.day):
            continue
        is_known = arrivals >= FEWEST_ARRIVALS and slot.on - slots[0].on >= SHORTEST_PAST
        is_routine = sum(spare_days_replayed) > ROUTINE_SHARE * len(spare_days_replayed)
        if day.is_fresh:
            streaks.end()
        elif day.is_replay and (slot.is_due or (is_known and not slot.rhythm and not is_routine)):
            streaks.extend(slot.on, "error" if slot.is_due else "warning")
            streaks.tell(
                f"Expected new papers on {spell(slot.on)}, but {day.papers - day.new_papers:,}"
                f" of the {count(day.papers, 'paper')} had come before",
                f"the replay went on until {spell(slot.on)}",
            )
        arrivals += 1
        if not slot.is_due:
            spare_days_replayed.append(day.is_replay)
    return streaks.incidents
