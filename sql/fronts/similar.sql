-- The five papers most like `$paper_id`.
with found as materialized (
    select paper_id, score
    from similar_papers($paper_id)
    order by score desc, paper_id
    limit 5
)

select found.paper_id, cards.name
from found
inner join paper_cards as cards on cards.paper_id = found.paper_id
order by found.score desc, found.paper_id
