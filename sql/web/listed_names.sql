-- One row per name that a list shows of the documents `$docs`: what they introduce, then data sets.
select doc_id, name, type, entity_id
from core.meanings
where doc_id in (select unnest($docs::integer[]))
    and (role = 'introduced' or role is not null and type = 'dataset')
order by role != 'introduced', type desc, name
