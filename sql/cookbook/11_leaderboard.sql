-- Leaderboard
-- Which scores do papers report for their own work on the data set that has the most of them?
--
-- For another, write `where dataset = 'GSM8K'`. The scores are self-reported, and models, data and
-- set-ups differ: read the sentence before comparing two.
select dataset, task, metric, place, value, method, setting, evidence, paper_id
from leaderboard
where dataset = (
    select dataset from leaderboard group by dataset order by count(*) desc, dataset limit 1
)
order by board_id, place, paper_id
