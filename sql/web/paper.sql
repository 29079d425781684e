-- The paper `$paper`.
with chosen as materialized (
    select *
    from core.dated_papers
    where paper_id = $paper
),

texts as (
    select abstract_hash, abstract
    from core.abstracts
    where abstract_hash in (select abstract_hash from chosen)
)

select
    chosen.* exclude (code_url),
    concat_ws(' ', core.series(chosen.venue), chosen.year) as edition,
    titles.name,
    titles.name_source,
    texts.abstract,
    verdicts.kind,
    verdicts.code_status,
    verdicts.code_url
from chosen
inner join core.shown_titles as titles on titles.doc_id = chosen.doc_id
left join texts on texts.abstract_hash = chosen.abstract_hash
left join core.paper_verdicts as verdicts on verdicts.doc_id = chosen.doc_id
