-- One row per mention and claim of the papers in `$papers`, accepted or not.
with chosen as materialized (
    select paper_id, doc_id, title, abstract_hash
    from core.papers
    where paper_id in (select unnest($papers::varchar[]))
),

items as (
    select 'mention' as what, * from core.current_mentions semi join chosen using (doc_id)
    union all by name
    select 'claim' as what, * from core.current_claims semi join chosen using (doc_id)
)

select
    concat_ws('-', chosen.paper_id, items.what, items.char_start, items.char_end) as item,
    items.*,
    chosen.paper_id,
    chosen.title,
    abstracts.abstract,
    coalesce(sentences.char_start, 0) as sentence_start,
    sentences.char_end as sentence_end
from items
inner join chosen on chosen.doc_id = items.doc_id
inner join core.abstracts on abstracts.abstract_hash = chosen.abstract_hash
left join core.sentences
    on sentences.doc_id = items.doc_id
    and items.char_start >= sentences.char_start
    and items.char_start < sentences.char_end
order by chosen.paper_id, items.char_start
