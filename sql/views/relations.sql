-- One row per document, parent and relation, from its wording, its claims and its names.
create view core.relations as
with found as (
    select
        cues.doc_id,
        meanings.entity_id as parent_id,
        cues.relation,
        cues.position,
        null as entity_id
    from core.cues
    inner join core.meanings
        on meanings.doc_id = cues.doc_id and meanings.name = cues.name
    where meanings.role = 'existing' and (meanings.type = 'method' or cues.relation = 'variant')
    union all
    select claims.doc_id, meanings.entity_id, 'compared_with', sentences.position, null
    from core.accepted_claims as claims
    inner join core.meanings
        on meanings.doc_id = claims.doc_id
        and meanings.type = 'method'
        and meanings.name = claims.baseline
    left join core.sentences
        on sentences.doc_id = claims.doc_id
        and claims.char_start >= sentences.char_start
        and claims.char_start < sentences.char_end
    where coalesce(meanings.role, 'existing') = 'existing'
    union all
    select doc_id, parent_id, 'variant', null, entity_id
    from core.named_after
),

merged as (
    select doc_id, parent_id, relation, min(position) as position, min(entity_id) as entity_id
    from found
    group by doc_id, parent_id, relation
)

select merged.* replace (coalesce(merged.entity_id, meanings.entity_id) as entity_id)
from merged
left join core.cards on cards.doc_id = merged.doc_id
left join core.meanings
    on meanings.doc_id = cards.doc_id
    and meanings.type = split_part(merged.parent_id, ':', 1)
    and meanings.name = case
        when starts_with(merged.parent_id, 'method:') then cards.method else cards.dataset
    end
