-- One row per paper in `$papers`, in that order, with what a list shows of it.
with chosen as materialized (
    select doc_id, paper_id, abstract_hash, authors, venue, year, published_on, standing
    from core.dated_papers
    where paper_id in (select unnest($papers::varchar[]))
),

names as (
    select
        mentions.doc_id,
        list(
            { name: mentions.name, type: mentions.type, entity_id: meanings.entity_id }
            order by mentions.role != 'introduced', mentions.char_start
        ) as names
    from core.accepted_mentions as mentions
    left join (from core.meanings where doc_id in (select doc_id from chosen)) as meanings
        on meanings.doc_id = mentions.doc_id
        and meanings.type = mentions.type
        and meanings.name = mentions.name
    where mentions.doc_id in (select doc_id from chosen)
        and (mentions.role = 'introduced' or mentions.type = 'dataset')
    group by mentions.doc_id
),

texts as (
    select abstract_hash, abstract
    from core.abstracts
    where abstract_hash in (select abstract_hash from chosen)
)

select
    chosen.* exclude (doc_id, abstract_hash),
    titles.name,
    titles.name_source,
    texts.abstract,
    verdicts.kind,
    verdicts.code_status,
    verdicts.code_url,
    coalesce(names.names, []) as names,
    cards.best_claim
from chosen
inner join core.shown_titles as titles on titles.doc_id = chosen.doc_id
left join texts on texts.abstract_hash = chosen.abstract_hash
left join core.paper_verdicts as verdicts on verdicts.doc_id = chosen.doc_id
left join names on names.doc_id = chosen.doc_id
left join core.cards on cards.doc_id = chosen.doc_id
order by list_position($papers::varchar[], chosen.paper_id)
