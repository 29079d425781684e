-- One row per entity of at least five papers, with how many times as common it is in the target as
-- in the baseline: `entity_lift(2025, 2026)`, `entity_lift('2025-Q4', '2026-Q1')`,
-- `entity_lift('CVPR', 'ICLR')`. The sides are written as for `term_lift`. With too little data
-- there is one row, whose note says why.
--
-- Papers are compared within their primary category, so a feed that gains one moves nothing.
create macro entity_lift(baseline, target) as table
with lift_papers as (
    select doc_id, is_target, categories[:1] as categories
    from core.compared_papers(baseline, target)
    where doc_id in (select doc_id from core.papers where abstract_hash is not null)
),

entity_uses as (
    select doc_id, entity_id as item
    from core.uses
    where entity_id in (select entity_id from core.entities where papers >= 5)
),

lifts as materialized (
    select *, least(target_comparable, baseline_comparable) >= 100 as has_enough
    from core.stratified_lift('lift_papers', 'entity_uses')
)

select
    entities.entity_id as entity_id,
    entities.name as name,
    entities.type as type,
    lifts.trend as trend,
    lifts.lift as lift,
    lifts.lift_low as lift_low,
    lifts.lift_high as lift_high,
    lifts.papers as papers,
    lifts.baseline_papers as baseline_papers,
    lifts.per_thousand as per_thousand,
    lifts.baseline_per_thousand as baseline_per_thousand,
    lifts.note as note
from lifts
inner join core.entities on entities.entity_id = lifts.item
where lifts.has_enough and lifts.papers + lifts.baseline_papers >= 5
union all by name
select 'too little data' as trend, core.too_few_papers(sides, baseline, target, 100) as note
from (from lifts limit 1) as sides
where not has_enough
union all by name
select 'too little data' as trend, 'No method or data set is in five of the papers.' as note
from (select bool_and(has_enough) as has_enough, max(papers + baseline_papers) as most from lifts)
where has_enough and coalesce(most, 0) < 5
order by lift_low desc nulls last, entity_id
