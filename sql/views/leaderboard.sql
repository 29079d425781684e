-- One row per paper, data set and metric: the best score that its abstract reports for its own work.
-- Papers differ in model size, data and set-up, so the scores are not comparable. Costs, such as
-- latency and tokens, are in `claims` only.
-- dataset: The data set's usual name.
-- metric: The metric's usual name; null if the sentence names none.
-- value: The score, as written.
-- method: The method that reached it, else the one that the paper introduces.
-- evidence: The sentence that states it.
-- dataset_id: Entity id of the data set.
-- place: Its place among the scores on this data set and metric, the best being 1.
-- caveat: A reminder that travels with every row.
create view leaderboard as
with scores as (
    select
        claims.*,
        coalesce(entities.name, claims.dataset) as usual_dataset,
        -- 0.91 and 91% are the same accuracy.
        if(claims.is_lower_better, -1, 1) * case
            when claims.unit = 'none' and claims.value <= 1 and not claims.is_lower_better
                then 100 * claims.value
            else claims.value
        end as merit
    from core.attributed_claims as claims
    left join core.entities on entities.entity_id = claims.dataset_id
    where claims.is_own
        and claims.kind = 'score'
        and claims.dataset is not null
        and claims.unit != 'times'
        and (claims.is_quality or claims.is_corrected)
),

best as (
    select *
    from scores
    qualify row_number() over (
        partition by doc_id, dataset_id, usual_dataset, usual_metric
        order by merit desc, char_start
    ) = 1
)

select
    best.usual_dataset as dataset,
    best.usual_metric as metric,
    best.value as value,
    best.unit as unit,
    coalesce(if(best.names_existing_method, cards.method, null), best.method, cards.method) as method,
    best.paper_id as paper_id,
    best.evidence as evidence,
    best.dataset_id as dataset_id,
    best.hedge as hedge,
    best.is_lower_better as is_lower_better,
    rank() over (
        partition by best.dataset_id, best.usual_dataset, best.usual_metric order by best.merit desc
    ) as place,
    'self-reported; not comparable across set-ups' as caveat
from best
left join core.cards on cards.doc_id = best.doc_id
