-- The day on which the newest paper was first seen.
select max(first_seen)
from core.papers
