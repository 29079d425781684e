-- The method or data set `$entity`.
select entities.*, papers.title as introduced_in
from entities
left join core.papers on papers.paper_id = entities.introduced_by
where entities.entity_id = $entity
