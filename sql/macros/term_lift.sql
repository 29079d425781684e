-- One row per key phrase of at least five papers, with its lift from the baseline to the target and
-- a 95% interval, adjusted for volume and the mix of categories. Each side is a period, a venue
-- or both: 2025, '2026-Q1', '2025-01..2025-06', 'CVPR', 'ICLR 2026'. An outcome may follow, as in
-- `term_lift('ICLR 2018 rejected', 'ICLR 2018 accepted')`. With too little data there is one row,
-- whose note says why.
--
-- Papers are compared only with papers of the very same set of categories, so a feed that gains a
-- category moves nothing.
create macro term_lift(baseline, target) as table
with lift_papers as materialized (
    select doc_id, is_target, list_sort(categories) as categories
    from core.compared_papers(baseline, target)
    where doc_id in (select lengths.doc_id from core.document_lengths as lengths)
),

terms as materialized (
    select phrase_id, first(phrase order by papers desc, phrase) as phrase
    from (
        select phrase_id, phrase, count(*) as papers
        from core.key_phrases
        where phrase_id in (
            select phrase_id
            from core.key_phrases
            semi join lift_papers using (doc_id)
            group by phrase_id
            having count(*) >= 5
        )
        group by phrase_id, phrase
    )
    group by phrase_id
),

term_uses as (
    select doc_id, phrase_id as item
    from core.phrase_uses
    semi join terms using (phrase_id)
),

lifts as materialized (
    select *, least(target_comparable, baseline_comparable) >= 30 as has_enough
    from core.stratified_lift('lift_papers', 'term_uses')
)

select
    terms.phrase as term,
    case when lifts.is_clear then lifts.trend else 'unclear' end as trend,
    lifts.lift as lift,
    lifts.lift_low as lift_low,
    lifts.lift_high as lift_high,
    lifts.papers as papers,
    lifts.baseline_papers as baseline_papers,
    lifts.per_thousand as per_thousand,
    lifts.baseline_per_thousand as baseline_per_thousand,
    lifts.note as note
from lifts
inner join terms on terms.phrase_id = lifts.item
where lifts.has_enough
union all by name
select 'too little data' as trend, core.too_few_papers(sides, baseline, target, 30) as note
from (from lifts limit 1) as sides
where not has_enough
union all by name
select 'too little data' as trend, 'No key phrase is in five of the papers.' as note
from (select bool_and(has_enough) as has_enough, count(item) as items from lifts)
where has_enough and items = 0
order by lift_low desc nulls last, term
