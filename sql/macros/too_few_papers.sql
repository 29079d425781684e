-- The note for a row of `stratified_lift` whose sides have fewer comparable papers than `needed`.
create macro core.too_few_papers(sides, baseline, target, needed) as
format(
    'Too little data for a trend: {} has {} papers and {} has {}, of which {} and {} are in'
    || ' categories that both have. Each side needs {}.',
    coalesce(baseline::varchar, 'the baseline'), sides['baseline_size'],
    coalesce(target::varchar, 'the target'), sides['target_size'],
    sides['baseline_comparable'], sides['target_comparable'], needed
)
|| core.why_empty(baseline, sides['baseline_size']) || core.why_empty(target, sides['target_size'])
