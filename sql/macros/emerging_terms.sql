-- One row per key phrase that is clearly more common in the target than in the baseline, the
-- strongest first: `emerging_terms(2025, 2026)`, `emerging_terms('CVPR', 'ICLR')`. These are the
-- rising rows of `term_lift`. With too little data there is one row, whose note says so.
create macro emerging_terms(baseline, target) as table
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
from term_lift(baseline, target)
where trend in ('rising', 'too little data')
order by lift_low desc, term
