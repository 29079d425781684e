-- One row per entity of at least five papers, with how many times as common it is in the target as
-- in the baseline: `entity_lift(2025, 2026)`, `entity_lift('2025-Q4', '2026-Q1')`,
-- `entity_lift('CVPR', 'ICLR')`. The sides are written as for `term_lift`. With too little data
-- there is one row, whose note says so.
--
-- Papers are compared within their primary category, so a feed that gains one moves nothing. The
-- lift is the Mantel-Haenszel risk ratio, with the variance of Greenland and Robins (1985).
create macro entity_lift(baseline, target) as table
with chosen as materialized (
    select doc_id, any_value(categories[1]) as category, bool_or(is_target) as is_target
    from (
        select doc_id, categories, true as is_target from core.cohort(target)
        union all
        select doc_id, categories, false as is_target from core.cohort(baseline)
    )
    where doc_id in (select doc_id from core.papers where abstract_hash is not null)
    group by doc_id
),

members as materialized (
    select
        doc_id,
        is_target,
        -- If one side has no categories, there is no mix to adjust for.
        case
            when (select count(distinct is_target) from chosen where category is not null) = 2
                then hash(category)
            else 0
        end as stratum
    from chosen
),

strata as materialized (
    select
        stratum,
        count(*) filter (is_target)::double as n1,
        count(*) filter (not is_target)::double as n0,
        count(*)::double as n
    from members
    group by stratum
),

totals as (
    select
        coalesce(sum(n1), 0) as all1,
        coalesce(sum(n0), 0) as all0,
        coalesce(sum(n1) filter (n0 > 0), 0) as comparable1,
        coalesce(sum(n0) filter (n1 > 0), 0) as comparable0,
        least(comparable1, comparable0) >= 100 as has_enough,
        -- One imagined paper, shared between the sides, keeps a new entity's lift finite.
        comparable1 * comparable0 / (comparable1 + comparable0) ^ 2 as prior
    from strata
),

cells as (
    select
        uses.entity_id,
        members.stratum,
        count(*) filter (members.is_target) as a,
        count(*) filter (not members.is_target) as b
    from core.uses
    inner join members on members.doc_id = uses.doc_id
    where uses.entity_id in (select entity_id from core.entities where papers >= 5)
    group by uses.entity_id, members.stratum
),

pooled as (
    select
        entity_id,
        sum(a)::bigint as papers,
        sum(b)::bigint as baseline_papers,
        sum(a * n0 / n) as r,
        sum(b * n1 / n) as s,
        sum((n1 * n0 * (a + b) - a * b * n) / n ^ 2) as variance
    from cells
    inner join strata using (stratum)
    group by entity_id
    having sum(a + b) >= 5
),

estimated as (
    select
        *,
        case when r + s > 0 then (r + prior) / (s + prior) end as ratio,
        exp(1.96 * sqrt((variance + prior) / ((r + prior) * (s + prior)))) as margin
    from pooled
    cross join totals
    where has_enough
)

select
    entities.entity_id as entity_id,
    entities.name as name,
    entities.type as type,
    case
        when ratio / margin > 1 then 'rising'
        when ratio * margin < 1 then 'falling'
        else 'unclear'
    end as trend,
    round(ratio, 3) as lift,
    round(ratio / margin, 3) as lift_low,
    round(ratio * margin, 3) as lift_high,
    estimated.papers as papers,
    baseline_papers as baseline_papers,
    round(1000 * estimated.papers / all1, 2) as per_thousand,
    round(1000 * baseline_papers / all0, 2) as baseline_per_thousand,
    case when ratio is null then 'Only in categories that the other side lacks.' end as note
from estimated
inner join core.entities on entities.entity_id = estimated.entity_id
union all by name
select
    'too little data' as trend,
    format(
        'Too little data for a trend: {} has {} comparable papers and {} has {}. Each needs 100.',
        coalesce(baseline::varchar, 'the baseline'), comparable0::bigint,
        coalesce(target::varchar, 'the target'), comparable1::bigint
    ) as note
from totals
where not has_enough
order by lift_low desc nulls last, entity_id
