-- One row per figure of the feed `$feed`, from the day `$first` to `$last`.
-- `$family` is `missing`, `category`, or empty for the figures that stand alone.
select
    figure,
    list(day order by day) as days,
    list(round(value, 4) order by day) as seen,
    list(round(expected_low, 4) order by day) as lows,
    list(round(expected_high, 4) order by day) as highs,
    list(
        if(value not between expected_low and expected_high, round(value, 4), null) order by day
    ) as outliers
from feed_profiles
where feed = $feed
    and regexp_extract(figure, '^(\w+):', 1) = $family
    and day between $first and $last
group by figure
order by avg(value) desc, figure
