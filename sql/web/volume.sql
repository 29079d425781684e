-- One row for each of the latest 150 days on which a file arrived.
with arrived as (
    select
        arrived_on as day,
        sum(records_loaded) as loaded,
        sum(if(list_contains($repaired::varchar[], file_id), 0, records_quarantined)) as quarantined
    from main.files
    group by arrived_on
),

first_seen as (
    select first_seen as day, count(*) as papers
    from core.papers
    group by first_seen
)

select
    arrived.day,
    coalesce(first_seen.papers, 0) as new_papers,
    arrived.loaded - new_papers as repeats,
    arrived.quarantined
from arrived
left join first_seen on first_seen.day = arrived.day
qualify row_number() over (order by arrived.day desc) <= 150
order by arrived.day
