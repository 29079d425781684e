-- One row per entity that differs clearly between `$baseline` and `$target`, the clearest first.
select *, $baseline as baseline_period, $target as period, null as caveat
from entity_lift($baseline, $target)
where trend != 'unclear'
order by greatest(lift_low, 1 / lift_high) desc, entity_id
