-- One row per paper that goes by one of `$references`, with all its ids and its sentences' starts.
with wanted as (
    select unnest($references::varchar[]) as reference
),

chosen as materialized (
    select paper_id, doc_id, arxiv_id, doi, abstract_hash
    from core.papers
    where paper_id in (from wanted)
        or arxiv_id in (from wanted)
        or doi in (from wanted)
        or paper_id in (select paper_id from core.paper_aliases where alias_id in (from wanted))
),

texts as (
    select abstract_hash, abstract
    from core.abstracts
    where abstract_hash in (select abstract_hash from chosen)
)

select
    chosen.paper_id,
    chosen.doc_id,
    titles.name,
    coalesce(texts.abstract, '') as abstract,
    [chosen.paper_id, chosen.arxiv_id, chosen.doi] || array(
        select alias_id from core.paper_aliases as aliases where aliases.paper_id = chosen.paper_id
    ) as ids,
    array(
        select char_start from core.sentences where sentences.doc_id = chosen.doc_id
    ) as sentence_starts
from chosen
inner join core.shown_titles as titles on titles.doc_id = chosen.doc_id
left join texts on texts.abstract_hash = chosen.abstract_hash
