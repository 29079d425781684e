-- One row per key phrase that is clearly more common in the target than in the baseline, the
-- strongest first: `emerging_terms(2025, 2026)`, `emerging_terms('CVPR', 'ICLR')`. These are the
-- rising rows of `term_lift`. If there are none, there is one row, whose note says why.
create macro emerging_terms(baseline, target) as table
with lifts as materialized (
    from term_lift(baseline, target)
)

select
    term as term,
    lift as lift,
    lift_low as lift_low,
    lift_high as lift_high,
    papers as papers,
    baseline_papers as baseline_papers,
    per_thousand as per_thousand,
    baseline_per_thousand as baseline_per_thousand,
    note as note
from lifts
where trend in ('rising', 'too little data')
union all by name
select
    format(
        'Of {} terms, none is clearly more common in {}. term_lift lists them all.',
        count(*), target
    ) as note
from lifts
having count(*) filter (trend in ('rising', 'too little data')) = 0
order by lift_low desc, term
