-- The method or data set `$entity`.
with chosen as materialized (
    select *
    from entities
    where entity_id = $entity
)

select chosen.*, titles.name as introduced_in
from chosen
left join core.shown_titles as titles on titles.paper_id = chosen.introduced_by
