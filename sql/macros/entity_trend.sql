-- One row per period, oldest first, with the papers that name an entity:
-- `entity_trend('GRPO', 'month')`. It takes what `entities_named` takes, and `month`, `quarter`,
-- `year` or `venue`. Periods in which no paper names it have 0.
create macro entity_trend(entity, per) as table
with entity_papers as (
    select doc_id
    from core.uses
    where entity_id in (select named.entity_id from entities_named(entity) as named)
)

from core.usage_trend('entity_papers', per)
where exists (select 1 from entities_named(entity))
order by first_day, period
