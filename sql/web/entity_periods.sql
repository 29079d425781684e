-- One row per month, quarter or year in which a paper names `$entity`.
select period, count(*) as papers
from core.paper_periods
where grain = $per and doc_id in (select doc_id from core.uses where entity_id = $entity)
group by period
