-- One row per claim about the paper's own work, under the usual names. Where a claim names the base
-- model that the paper improved, `own_method` is still what the paper introduces.
create view core.own_claims as
select
    claims.*,
    coalesce(datasets.name, claims.dataset) as usual_dataset,
    coalesce(
        case when claims.method_role = 'existing' and not claims.is_corrected then cards.method end,
        claims.method,
        cards.method
    ) as own_method
from core.resolved_claims as claims
inner join core.cards on cards.doc_id = claims.doc_id
left join core.entities as datasets on datasets.entity_id = claims.dataset_id
where claims.is_own
