-- The latest papers that name `$entity`.
select paper_id
from core.dated_papers
where doc_id in (select doc_id from core.uses where entity_id = $entity)
order by coalesce(published_on, make_date(year, 1, 1)) desc, first_seen desc, paper_id
limit 8
