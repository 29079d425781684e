-- One row per paper with an abstract and month, quarter, year and venue that it belongs to.
create view core.paper_periods as
with counted as not materialized (
    select
        doc_id,
        published_on,
        year,
        venue,
        standing,
        is_unpublished,
        coalesce(year(published_on), year) as published_in
    from core.dated_papers
    where abstract_hash is not null
)

select doc_id, 'month' as grain, strftime(published_on, '%Y-%m') as period
from counted
where published_on is not null
union all
select doc_id, 'quarter' as grain, published_in || '-Q' || quarter(published_on) as period
from counted
where published_on is not null
union all
select doc_id, 'year' as grain, published_in::varchar as period
from counted
where published_in is not null
union all
select
    doc_id,
    'venue' as grain,
    concat_ws(
        ' ',
        venue,
        case when not regexp_matches(venue, '\d{4}') then year end,
        standing
    ) as period
from counted
where venue is not null and not is_unpublished
