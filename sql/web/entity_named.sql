-- The method or data set with the id or the name `$name`, in any spelling.
select entity_id, name, type
from entities_named($name)
where $type in ('', type)
order by papers desc, entity_id
limit 1
