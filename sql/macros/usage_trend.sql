-- One row per period, with how many of its papers are in a table of doc_id.
create macro core.usage_trend(documents_table, per) as table
with counted as (
    select paper_periods.period, count(*) as papers
    from core.paper_periods
    where paper_periods.grain = per
        and paper_periods.doc_id in (select doc_id from query_table(documents_table))
    group by paper_periods.period
)

select
    periods.period as period,
    periods.first_day as first_day,
    coalesce(counted.papers, 0) as papers,
    periods.all_papers as all_papers,
    round(1000 * coalesce(counted.papers, 0) / periods.all_papers, 2) as per_thousand,
    periods.is_unfinished as is_unfinished,
    periods.has_incident as has_incident,
    periods.has_too_little_data as has_too_little_data,
    periods.caveat as caveat
from periods
left join counted on counted.period = periods.period
where periods.grain = case
        when per in ('month', 'quarter', 'year', 'venue') then per
        else error('The period must be month, quarter, year or venue, not ' || per)
    end
