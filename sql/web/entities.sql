-- One row per method or data set with `$q` in a spelling or its long form, whatever the case,
-- spaces and hyphens: those spelt just so first, then the most used.
with spelt as (
    select entity_id, bool_or(core.as_spelling(name) = core.as_spelling($q)) as is_exact
    from core.meanings
    where $q != '' and contains(core.as_spelling(name), core.as_spelling($q))
    group by entity_id
)

select entities.*, count(*) over () as total
from entities
left join spelt on spelt.entity_id = entities.entity_id
where $type in ('', entities.type) and $category in ('', entities.category) and (
    $q = ''
    or spelt.entity_id is not null
    or contains(core.as_spelling(entities.name), core.as_spelling($q))
    or contains(core.as_spelling(entities.long_form), core.as_spelling($q))
)
order by coalesce(spelt.is_exact, false) desc, entities.papers desc, entities.name, entities.entity_id
limit $size offset $skipped
