-- One row per loaded record of a DOI that comes with several titles, in journal order.
with doubtful as (
    select doi
    from core.records
    where status = 'loaded' and doi is not null
    group by doi
    having min(lower(title)) <> max(lower(title))
)

select records.doi, records.title, abstracts.abstract
from core.records
semi join doubtful using (doi)
left join core.abstracts using (abstract_hash)
where records.status = 'loaded'
order by records.arrival, records.position
