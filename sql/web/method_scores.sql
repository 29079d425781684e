-- One row per score that a paper gives for the method `$entity`.
select leaderboard.*, papers.title, count(*) over (partition by metric) as metric_scores
from leaderboard
inner join core.papers on papers.paper_id = leaderboard.paper_id
inner join core.meanings on meanings.doc_id = papers.doc_id and meanings.name = leaderboard.method
where meanings.entity_id = $entity
order by dataset, metric, place
