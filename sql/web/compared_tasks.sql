-- One row per task that differs clearly between `$baseline` and `$target`, the clearest first.
select *, $baseline as baseline_period, $target as period, null as caveat, 'task' as type
from task_lift($baseline, $target)
where trend != 'unclear'
order by greatest(lift_low, 1 / lift_high) desc, task_id
