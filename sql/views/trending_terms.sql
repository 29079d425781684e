-- One row per key phrase that is clearly rising or falling lately: in the last three months against
-- the six before, or, where those have under 100 papers, in the last year against the three before.
-- With too little data there is one row, whose note says so.
-- term: The key phrase.
-- trend: `rising`, `falling` or `too little data`.
-- lift: How many times as common it is now, among papers of the same categories.
-- lift_low: Lower end of the lift's 95% interval.
-- lift_high: Upper end of the lift's 95% interval.
-- papers: Papers of the recent period that use it.
-- baseline_papers: Papers of the earlier period that use it.
-- per_thousand: `papers` per thousand of the recent period, not adjusted.
-- baseline_per_thousand: `baseline_papers` per thousand of the earlier period, not adjusted.
-- period: The recent period.
-- baseline_period: The earlier period.
-- note: Why there is no trend to show.
create view trending_terms as
with latest as (
    -- A quantile, so that a few mistyped dates do not set the clock.
    select
        date_trunc('month', quantile_disc(published_on, 0.99))::date as last_month,
        quantile_disc(coalesce(year(published_on), year), 0.99) as last_year
    from core.dated_papers
),

volumes as (
    select
        count(*) filter (date_diff('month', published_on, last_month) between 0 and 2) as recent,
        count(*) filter (date_diff('month', published_on, last_month) between 3 and 8) as earlier
    from core.dated_papers
    cross join latest
),

periods as materialized (
    select
        least(recent, earlier) >= 100 and year(last_month) = last_year as is_monthly,
        case
            when is_monthly then
                strftime(last_month - interval 2 months, '%Y-%m..') || strftime(last_month, '%Y-%m')
            else last_year::varchar
        end as period,
        case
            when is_monthly then
                strftime(last_month - interval 8 months, '%Y-%m..')
                || strftime(last_month - interval 3 months, '%Y-%m')
            else (last_year - 3) || '..' || (last_year - 1)
        end as baseline_period
    from latest
    cross join volumes
)

select
    lifts.term as term,
    lifts.trend as trend,
    lifts.lift as lift,
    lifts.lift_low as lift_low,
    lifts.lift_high as lift_high,
    lifts.papers as papers,
    lifts.baseline_papers as baseline_papers,
    lifts.per_thousand as per_thousand,
    lifts.baseline_per_thousand as baseline_per_thousand,
    periods.period as period,
    periods.baseline_period as baseline_period,
    case
        when periods.period is null then 'Too little data for a trend: no paper has a date or year.'
        else lifts.note
    end as note
from term_lift((select baseline_period from periods), (select period from periods)) as lifts
cross join periods
where lifts.trend <> 'unclear'
order by greatest(lifts.lift_low, 1 / lifts.lift_high) desc, lifts.term
