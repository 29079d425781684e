-- One row per paper in `$papers`, in that order, with what a list shows of it.
with chosen as materialized (
    select *
    from core.dated_papers
    where paper_id in (select unnest($papers::varchar[]))
),

names as (
    select
        doc_id,
        list({ name: name, type: type } order by role != 'introduced', char_start)
        filter (role = 'introduced' or type = 'dataset') as names
    from core.accepted_mentions
    where doc_id in (select doc_id from chosen)
    group by doc_id
),

openings as (
    select abstract_hash, left(abstract, 400) as opening
    from core.abstracts
    where abstract_hash in (select abstract_hash from chosen)
)

select
    chosen.paper_id,
    chosen.title,
    chosen.authors,
    chosen.venue,
    chosen.year,
    chosen.standing,
    openings.opening,
    verdicts.kind,
    verdicts.code_status,
    coalesce(names.names, []) as names,
    cards.best_claim
from chosen
left join openings on openings.abstract_hash = chosen.abstract_hash
left join core.paper_verdicts as verdicts on verdicts.doc_id = chosen.doc_id
left join names on names.doc_id = chosen.doc_id
left join core.cards on cards.doc_id = chosen.doc_id
order by list_position($papers::varchar[], chosen.paper_id)
