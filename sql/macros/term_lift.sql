-- One row per key phrase of at least five papers, with its lift from the baseline to the target and
-- a 95% interval, adjusted for volume and the mix of categories. Each side is a period, a venue or
-- both: 2025, '2026-Q1', '2025-01..2025-06', 'CVPR', 'ICLR 2026'. With too little data there is
-- one row, whose note says so.
--
-- Papers are compared only with papers of the very same set of categories, so a feed that gains a
-- category moves nothing. The lift is the Mantel-Haenszel risk ratio, with the variance of
-- Greenland and Robins (1985); the trend rests on the Cochran-Mantel-Haenszel test.
create macro term_lift(baseline, target) as table
with chosen as materialized (
    -- A paper on both sides counts for the target, so a venue can be compared with its year.
    select doc_id, any_value(categories) as categories, bool_or(is_target) as is_target
    from (
        select doc_id, categories, true as is_target from core.cohort(target)
        union all
        select doc_id, categories, false as is_target from core.cohort(baseline)
    )
    where doc_id in (select lengths.doc_id from core.document_lengths as lengths)
    group by doc_id
),

members as materialized (
    select
        doc_id,
        is_target,
        -- If one side has no categories, there is no mix to adjust for.
        case
            when (select count(distinct is_target) from chosen where len(categories) > 0) = 2
                then hash(list_sort(coalesce(categories, [])))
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
        least(comparable1, comparable0) >= 30 as has_enough,
        -- One imagined paper, shared between the sides, keeps a new term's lift finite.
        comparable1 * comparable0 / (comparable1 + comparable0) ^ 2 as prior
    from strata
),

terms as materialized (
    select phrase_id, first(phrase order by papers desc, phrase) as phrase
    from (
        select phrase_id, phrase, count(*) as papers
        from core.key_phrases
        where phrase_id in (
            select phrase_id
            from core.key_phrases
            semi join members using (doc_id)
            group by phrase_id
            having count(*) >= 5
        )
        group by phrase_id, phrase
    )
    group by phrase_id
),

cells as (
    select
        phrase_id,
        stratum,
        count(*) filter (is_target) as a,
        count(*) filter (not is_target) as b
    from core.phrase_uses
    semi join terms using (phrase_id)
    inner join members using (doc_id)
    group by phrase_id, stratum
),

pooled as (
    select
        phrase_id,
        sum(a)::bigint as papers,
        sum(b)::bigint as baseline_papers,
        sum(a * n0 / n) as r,
        sum(b * n1 / n) as s,
        sum((n1 * n0 * (a + b) - a * b * n) / n ^ 2) as ratio_variance,
        sum(n1 * n0 * (a + b) * (n - a - b) / (n ^ 2 * greatest(n - 1, 1))) as test_variance
    from cells
    inner join strata using (stratum)
    group by phrase_id
),

estimated as (
    select
        *,
        case when r + s > 0 then (r + prior) / (s + prior) end as ratio,
        exp(1.96 * sqrt((ratio_variance + prior) / ((r + prior) * (s + prior)))) as margin,
        -- Among m terms, chance alone rarely carries one past sqrt(2 ln m) standard errors.
        abs(r - s) - 0.5 > sqrt(test_variance * 2 * ln(greatest(count(*) over (), 20))) as is_clear
    from pooled
    inner join terms using (phrase_id)
    cross join totals
    where has_enough
)

select
    phrase as term,
    case
        when is_clear and ratio / margin > 1 then 'rising'
        when is_clear and ratio * margin < 1 then 'falling'
        else 'unclear'
    end as trend,
    round(ratio, 3) as lift,
    round(ratio / margin, 3) as lift_low,
    round(ratio * margin, 3) as lift_high,
    papers as papers,
    baseline_papers as baseline_papers,
    round(1000 * papers / all1, 2) as per_thousand,
    round(1000 * baseline_papers / all0, 2) as baseline_per_thousand,
    case when ratio is null then 'Only in categories that the other side lacks.' end as note
from estimated
union all by name
select
    'too little data' as trend,
    format(
        'Too little data for a trend: {} has {} papers and {} has {}, of which {} and {} are in'
        || ' categories that both have. Each side needs 30.',
        coalesce(baseline::varchar, 'the baseline'), all0::bigint,
        coalesce(target::varchar, 'the target'), all1::bigint,
        comparable0::bigint, comparable1::bigint
    ) as note
from totals
where not has_enough
order by lift_low desc nulls last, term
