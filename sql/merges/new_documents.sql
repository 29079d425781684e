-- One row per paper whose text is new in this run.
with waiting as (
    select doc_id, title, comment, abstract_hash
    from core.papers
    where doc_id >= getvariable('first_new_doc')
)

select waiting.doc_id, waiting.title, abstracts.abstract, waiting.comment
from core.abstracts
inner join waiting using (abstract_hash)
union all
select doc_id, title, null as abstract, comment
from waiting
where abstract_hash is null
