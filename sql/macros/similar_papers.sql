-- One row per other paper, the most similar to the given one first: `papers_like` for one paper.
create macro similar_papers(paper) as table
select found.paper_id as paper_id, found.score as score
from papers_like([paper]) as found
order by found.score desc, found.paper_id
