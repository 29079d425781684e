-- One row per method or data set with `$q` in a spelling or its long form, whatever the case,
-- spaces and hyphens: those spelt just so first, then the most used.
with spelt as (
    select entity_id, bool_or(translate(lower(name), '-_ ', '') = translate(lower($q), '-_ ', '')) as is_exact
    from core.meanings
    where $q != '' and contains(translate(lower(name), '-_ ', ''), translate(lower($q), '-_ ', ''))
    group by entity_id
)

select entities.*, count(*) over () as total
from entities
left join spelt on spelt.entity_id = entities.entity_id
where $type in ('', entities.type) and (
    $q = ''
    or spelt.entity_id is not null
    or contains(translate(lower(entities.name), '-_ ', ''), translate(lower($q), '-_ ', ''))
    or contains(translate(lower(entities.long_form), '-_ ', ''), translate(lower($q), '-_ ', ''))
)
order by coalesce(spelt.is_exact, false) desc, entities.papers desc, entities.name, entities.entity_id
limit $size offset $skipped
