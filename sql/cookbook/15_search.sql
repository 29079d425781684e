-- Search
-- Which papers are about reward models? A whole abstract works as the query too.
select round(score, 2) as score, name, contribution, paper_id
from search_by_meaning('over-confident reward models')
inner join paper_cards using (paper_id)
order by score desc, paper_id
limit 10
