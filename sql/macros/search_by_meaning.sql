-- One row per paper, the best match for a query by meaning and words first. A paper must have the
-- query's "quoted phrases". One whose id, title or introduced name is the query comes first.
create macro search_by_meaning(query) as table
select found.paper_id as paper_id, found.score as score
from core.search(query, null) as found
order by found.score desc, found.paper_id
