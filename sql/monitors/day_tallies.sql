-- One row per feed, day and kind of tally, with its files' tallies added up.
with summed as (
    select files.feed, files.arrived_on as day, kind, label, sum(tally)::bigint as tally
    from core.file_tallies
    inner join core.files using (file_id)
    group by files.feed, files.arrived_on, kind, label
)

select feed, day, kind, list(label order by label) as labels, list(tally order by label) as tallies
from summed
group by feed, day, kind
