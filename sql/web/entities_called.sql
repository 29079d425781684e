-- The most used methods and data sets called `$name`.
select entity_id, name, type, papers
from core.entities
where entity_id in ('method:' || core.as_spelling($name), 'dataset:' || core.as_spelling($name))
    or case when strlen(name) = strlen($name) then lower(name) = lower($name) end
    or case when strlen(long_form) = strlen($name) then lower(long_form) = lower($name) end
order by papers desc, entity_id
limit 4
