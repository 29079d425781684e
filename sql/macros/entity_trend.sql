-- One row per period, oldest first, with the papers that name an entity:
-- `entity_trend('GRPO', 'month')`. It takes what `entities_named` takes, and `month`, `quarter`,
-- `year` or `venue`. Periods in which no paper names it have 0.
create macro entity_trend(entity, per) as table
with counted as (
    select paper_periods.period, count(distinct uses.doc_id) as papers
    from core.uses
    inner join core.paper_periods on paper_periods.doc_id = uses.doc_id
    where paper_periods.grain = per
        and uses.entity_id in (select named.entity_id from entities_named(entity) as named)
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
    and exists (select 1 from entities_named(entity))
order by periods.first_day, periods.period
