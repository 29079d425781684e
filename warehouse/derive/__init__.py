"""What needs the whole corpus. Each step brings its own tables up to date in the draft."""

from collections.abc import Callable

from ..draft import Draft
from . import duplicates, search, topics, topics_saved
from .cards import update_cards
from .entities import update_entities
from .venues import update_venues

# In the order in which they run, by the name under which their time is reported.
STEPS: dict[str, Callable[[Draft], None]] = {
    "venues": update_venues,
    "entities": update_entities,
    "cards": update_cards,
    "search": search.update,
    "duplicates": duplicates.update,
    "topics": topics.update,
    "saved topics": topics_saved.update,
}
