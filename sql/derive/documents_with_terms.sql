-- One row per document from `first_doc` on that has every term of `wanted`.
select doc_id
from core.postings
semi join wanted using (term_id)
where doc_id >= getvariable('first_doc')
group by doc_id
having count(*) = (select count(*) from wanted)
order by doc_id
