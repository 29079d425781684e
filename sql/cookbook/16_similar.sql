-- Similar papers
-- Which papers are most like the newest one?
--
-- For another, pass its `paper_id`.
select round(score, 2) as score, name, paper_id
from similar_papers((
    select arg_max(paper_id, (first_seen, paper_id)) from papers where abstract is not null
))
inner join paper_cards using (paper_id)
order by score desc, paper_id
limit 10
