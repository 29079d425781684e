-- The papers of `$venue` from the period `$first` to `$last`; an empty one takes all. With a venue,
-- a year names its edition, which a preprint may precede.
with dated as (
    select
        doc_id,
        published_on,
        case when $venue = '' then coalesce(year(published_on), year) else year end as in_year
    from core.dated_papers
    where $venue = '' or upper($venue) in (upper(venue), upper(core.series(venue)))
)

select doc_id
from dated
where $first = '' or (
    core.period_like($first, published_on, in_year) >= $first
    and core.period_like($last, published_on, in_year) <= $last
)
