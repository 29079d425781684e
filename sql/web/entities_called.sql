-- The most used methods and data sets called `$name`.
select entity_id, name, type, papers
from entities
where lower($name) in (lower(name), lower(long_form))
order by papers desc, entity_id
limit 4
