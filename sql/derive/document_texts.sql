-- One row per document of `wanted`, with its text.
with chosen as (
    select doc_id, title, abstract_hash
    from core.papers
    semi join wanted using (doc_id)
)

select chosen.doc_id, chosen.title, abstracts.abstract
from core.abstracts
inner join chosen using (abstract_hash)
union all
select doc_id, title, null as abstract
from chosen
where abstract_hash is null
