-- One row per accepted claim in the document `$doc`.
select
    'claim' as what,
    *,
    core.claim_in_words(value, unit, kind, direction, hedge, metric, dataset, baseline) as summary
from core.resolved_claims
where doc_id = $doc
order by char_start
