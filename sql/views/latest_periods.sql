-- One row with the latest quarter and the one before, or, where no two quarters have 100 papers
-- each, the latest year and the one before.
create view core.latest_periods as
with steps as (
    select
        *,
        lag(period) over in_order as baseline_period,
        least(all_papers, lag(all_papers, 1, 0) over in_order) >= 100 as has_enough
    from periods
    where grain in ('quarter', 'year')
    window in_order as (partition by grain order by first_day)
)

select period as period, baseline_period as baseline_period, caveat as caveat
from steps
order by has_enough desc, year(first_day) desc, grain, first_day desc
limit 1
