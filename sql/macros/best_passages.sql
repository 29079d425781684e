-- One row per paper whose PDF matches the query, with its best passage and what that adds to the
-- paper's score.
create macro core.best_passages(query_text) as table
select
    paper_id as paper_id,
    page as page,
    section as section,
    text as text,
    2.5 * coverage as bonus
from search_passages(query_text)
-- One common word of a long query is no match.
where coverage >= 0.15
qualify row_number() over (partition by paper_id order by score desc, position) = 1
