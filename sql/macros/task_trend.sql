-- One row per period, oldest first, with the papers on a task or a narrower one:
-- `task_trend('semantic segmentation', 'month')`. The periods are those of `entity_trend`.
create macro task_trend(subject, per) as table
with task_papers as (
    select doc_id
    from core.task_members
    where task_id in (select named.task_id from tasks_named(subject) as named)
)

from core.usage_trend('task_papers', per)
where exists (select 1 from tasks_named(subject))
order by first_day, period
