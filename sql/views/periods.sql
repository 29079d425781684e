-- One row per month, quarter, year and venue that has a paper with an abstract, with the reasons to
-- distrust a trend through it. A paper that has only a year is in no month or quarter.
-- grain: `month`, `quarter`, `year` or `venue`.
-- period: Such as `2026-03`, `2026-Q1`, `2026`, `CVPR 2026` or `CVPR 2026 workshop`.
-- first_day: The period's first day; null for a venue.
-- last_day: The period's last day; null for a venue.
-- all_papers: The period's papers that have an abstract.
-- is_unfinished: The period ends after the latest file, or after the newest dated paper if most of
-- its papers have a date.
-- has_incident: An incident in a feed touches the period, so papers may be missing.
-- has_too_little_data: It has under 100 papers.
-- caveat: The three flags in words; null if none is set.
create view periods as
with counted as (
    select
        grain,
        period,
        count(*) as all_papers,
        case grain
            when 'month' then try_cast(period || '-01' as date)
            when 'quarter' then try_cast(
                period[:5] || (3 * try_cast(period[7:] as integer) - 2) || '-01' as date
            )
            when 'year' then try_cast(period || '-01-01' as date)
        end as first_day
    from core.paper_periods
    group by grain, period
),

bounded as (
    select
        *,
        last_day(
            first_day + to_months(case grain when 'month' then 0 when 'quarter' then 2 else 11 end)
        ) as last_day
    from counted
),

-- A paper with only a year says nothing of how far into that year the feeds have come.
horizon as (
    select
        max(first_seen) as latest_file,
        max(least(first_seen, last_day(published_on))) filter (published_on is not null) as newest
    from core.dated_papers
),

dated as (
    select year(first_day) as in_year, sum(all_papers) as papers
    from counted
    where grain = 'month'
    group by in_year
),

flagged as (
    select
        bounded.*,
        coalesce(
            bounded.last_day > case
                when 2 * dated.papers > bounded.all_papers then horizon.newest
                else horizon.latest_file
            end,
            false
        ) as is_unfinished,
        exists (
            select 1
            from incidents
            where incidents.first_day <= bounded.last_day
                and incidents.last_day >= bounded.first_day
        ) as has_incident,
        bounded.all_papers < 100 as has_too_little_data
    from bounded
    cross join horizon
    left join dated on dated.in_year = year(bounded.first_day)
)

select
    grain as grain,
    period as period,
    first_day as first_day,
    last_day as last_day,
    all_papers as all_papers,
    is_unfinished as is_unfinished,
    has_incident as has_incident,
    has_too_little_data as has_too_little_data,
    nullif(
        concat_ws(
            ', ',
            case when has_too_little_data then 'too little data for a trend' end,
            case when is_unfinished then 'unfinished' end,
            case when has_incident then 'feed incident' end
        ),
        ''
    ) as caveat
from flagged
