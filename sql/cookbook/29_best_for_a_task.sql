-- Best results for a task
-- What are the best results for a task, and on which data sets?
--
-- Each row is the first place of a board of the task or of a narrower one, the largest board first.
-- `from leaderboard where board_id = …` gives the rest.
with boards as (
    select *, count(place) over (partition by board_id) as papers
    from leaderboard
)

select task, dataset, metric, papers, value, method, setting, evidence, board_id
from boards
where place = 1
    and task_id in (select task_id from tasks_under('image segmentation'))
order by papers desc, board_id, paper_id
limit 20
