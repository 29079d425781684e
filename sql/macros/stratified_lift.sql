-- One row per item that the compared papers use, or one with no item if they use none. The
-- arguments name two tables: (doc_id, is_target, categories) and (doc_id, item).
--
-- A paper is compared only with those of the same `categories`. The lift is the Mantel-Haenszel
-- risk ratio, with the variance of Greenland and Robins (1985); `is_clear` rests on the
-- Cochran-Mantel-Haenszel test. In the usual notation, a stratum has n1 papers of the target and n0
-- of the baseline, of which a and b use the item.
create macro core.stratified_lift(papers_table, uses_table) as table
with members as materialized (
    select
        doc_id,
        is_target,
        -- If one side has no categories, there is no mix to adjust for.
        case
            when count(distinct is_target) filter (len(categories) > 0) over () = 2
                then hash(coalesce(categories, []))
            else 0
        end as stratum
    from query_table(papers_table)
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
        coalesce(sum(n1), 0)::bigint as target_size,
        coalesce(sum(n0), 0)::bigint as baseline_size,
        coalesce(sum(n1) filter (n0 > 0), 0)::bigint as target_comparable,
        coalesce(sum(n0) filter (n1 > 0), 0)::bigint as baseline_comparable,
        -- One imagined paper, shared between the sides, keeps a new item's lift finite.
        target_comparable * baseline_comparable / (target_comparable + baseline_comparable) ^ 2
            as prior
    from strata
),

cells as (
    select item, stratum, count(*) filter (is_target) as a, count(*) filter (not is_target) as b
    from query_table(uses_table)
    inner join members using (doc_id)
    group by item, stratum
),

pooled as (
    select
        item,
        sum(a)::bigint as papers,
        sum(b)::bigint as baseline_papers,
        sum(a * n0 / n) as r,
        sum(b * n1 / n) as s,
        sum((n1 * n0 * (a + b) - a * b * n) / n ^ 2) as ratio_variance,
        sum(n1 * n0 * (a + b) * (n - a - b) / (n ^ 2 * greatest(n - 1, 1))) as test_variance
    from cells
    inner join strata using (stratum)
    group by item
),

estimated as (
    select
        *,
        case when r + s > 0 then (r + prior) / (s + prior) end as ratio,
        exp(1.96 * sqrt((ratio_variance + prior) / ((r + prior) * (s + prior)))) as margin
    from totals
    left join pooled on true
)

select
    item as item,
    case
        when ratio / margin > 1 then 'rising'
        when ratio * margin < 1 then 'falling'
        else 'unclear'
    end as trend,
    -- Among m items, chance alone rarely carries one past sqrt(2 ln m) standard errors.
    abs(r - s) - 0.5 > sqrt(test_variance * 2 * ln(greatest(count(*) over (), 20))) as is_clear,
    round(ratio, 3) as lift,
    round(ratio / margin, 3) as lift_low,
    round(ratio * margin, 3) as lift_high,
    papers as papers,
    baseline_papers as baseline_papers,
    round(1000 * papers / target_size, 2) as per_thousand,
    round(1000 * baseline_papers / baseline_size, 2) as baseline_per_thousand,
    case when ratio is null then 'Only in categories that the other side lacks.' end as note,
    target_size as target_size,
    baseline_size as baseline_size,
    target_comparable as target_comparable,
    baseline_comparable as baseline_comparable
from estimated
