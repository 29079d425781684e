-- `core.search`, and with `in_full_text` also the papers whose PDF matches. Each paper's best
-- passage raises its score, and comes with its page and section.
create macro core.search_full_text(query_text, encoded_query, in_full_text) as table
with best as (
    from core.best_passages(query_text) where in_full_text
)

select
    coalesce(found.paper_id, best.paper_id) as paper_id,
    coalesce(found.score, 0) + coalesce(best.bonus, 0) as score,
    best.paper_id is not null or found.is_match as is_match,
    best.page as page,
    best.section as section,
    best.text as passage
from core.search(query_text, encoded_query) as found
full join best on best.paper_id = found.paper_id
