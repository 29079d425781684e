-- One row per method or data set whose name has `$q`, the most used first.
select entity_id, name, type, papers, long_form, count(*) over () as total
from entities
where $type in ('', type) and contains(lower(concat(name, ' ', long_form)), lower($q))
order by papers desc, name, entity_id
limit $size offset $skipped
