-- One row per term that differs clearly between `$baseline` and `$target`, the clearest first.
select
    *,
    term as name,
    'term' as type,
    $baseline as baseline_period,
    $target as period,
    null as caveat
from term_lift($baseline, $target)
where trend != 'unclear'
order by greatest(lift_low, 1 / lift_high) desc, term
