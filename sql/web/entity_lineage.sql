-- One row per paper that varies, builds on or is compared with `$entity`.
select lineage.*, titles.name as title, count(*) over () as total
from lineage
inner join core.papers on papers.paper_id = lineage.paper_id
inner join core.shown_titles as titles on titles.doc_id = papers.doc_id
where lineage.parent_id = $entity
order by
    list_position(['variant', 'builds_on'], lineage.relation),
    papers.first_seen desc,
    papers.paper_id
limit $size offset $skipped
