-- For each paper that a forgotten file had a part in, the first of its records that stays.
with members as (
    select paper_id, arrival, position, list_contains($arrivals, arrival) as is_forgotten
    from core.memberships
),

firsts as (
    select paper_id, arrival, position
    from members
    where not is_forgotten and paper_id in (select paper_id from members where is_forgotten)
    qualify row_number() over (partition by paper_id order by arrival, position) = 1
)

select paper_id, arrival, position, arxiv_id, doi, openreview_id, text_key, text_length
from firsts
inner join core.records using (arrival, position)
