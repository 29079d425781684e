-- One row per method or data set, the most used first.
select *, core.as_spelling(name) as spelling, core.as_spelling(long_form) as long_spelling
from core.entities
order by papers desc, name, entity_id
