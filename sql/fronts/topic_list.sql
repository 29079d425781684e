-- One row per topic, as `paperhouse topics` prints it.
select topic_id, kind, papers, name
from topics
order by kind desc, papers desc, topic_id
