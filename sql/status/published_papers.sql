-- The `wanted` papers that are published. An abstract is read only where it is not the wanted one.
with found as (
    select
        papers.*,
        nullif(papers.abstract_hash, coalesce(wanted.abstract_hash, 0)) as other_hash
    from core.papers
    inner join wanted on wanted.paper_id = papers.paper_id
)

select found.*, abstracts.abstract
from found
left join (
    from core.abstracts
    where abstract_hash in (select other_hash from found)
) as abstracts on abstracts.abstract_hash = found.other_hash
