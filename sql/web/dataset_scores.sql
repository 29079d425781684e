-- One row per score on the data set `$entity`: its commonest metric first, then the best.
select leaderboard.*, papers.title
from leaderboard
inner join core.papers on papers.paper_id = leaderboard.paper_id
where leaderboard.dataset_id = $entity
order by count(*) over (partition by metric) desc, metric, place, papers.paper_id
