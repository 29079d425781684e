-- The most used methods and data sets called `$name`.
select entity_id, name, type, papers
from entities
where entity_id in ('method:' || core.as_spelling($name), 'dataset:' || core.as_spelling($name))
    or lower($name) in (lower(name), lower(long_form))
order by papers desc, entity_id
limit 4
