-- One row per score on a data set that a paper reports for its own work, in reading order.
with existing as (
    select doc_id, list(name order by name) as names
    from core.names
    where type = 'method' and role = 'existing'
    group by doc_id
)

select
    claims.*,
    row_number() over (
        partition by claims.doc_id
        order by claims.char_start, claims.value, claims.dataset, claims.metric
    ) as position,
    papers.title,
    papers.abstract,
    concat_ws('. ', papers.title, papers.abstract[:120]) as opening,
    papers.abstract[sentences.char_start + 1:sentences.char_end] as evidence,
    claims.char_start - sentences.char_start as mark_start,
    claims.char_end - sentences.char_start as mark_end,
    cards.method as introduced,
    list_concat(cards.datasets, [cards.dataset]) as datasets,
    list_contains(cards.introduces, claims.dataset)
    or len([
        name for name in cards.datasets
        if not (contains(name, claims.dataset) or contains(claims.dataset, name))
    ]) = 0 as is_sole_dataset,
    coalesce(existing.names, []) as existing
from core.attributed_claims as claims
inner join core.papers on papers.doc_id = claims.doc_id
inner join core.cards on cards.doc_id = claims.doc_id
left join existing on existing.doc_id = claims.doc_id
left join core.sentences
    on sentences.doc_id = claims.doc_id
    and claims.char_start >= sentences.char_start
    and claims.char_start < sentences.char_end
where claims.is_own
    and claims.kind = 'score'
    and claims.dataset is not null
    and claims.unit != 'times'
order by claims.doc_id, position
