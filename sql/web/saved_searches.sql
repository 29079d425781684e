-- One row per search under `[topics.searches]` in the settings, as of this publish.
select name
from core.topics
where kind = 'saved'
order by name
