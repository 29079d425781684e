-- One row per paper, data set and metric: the best score that its abstract reports for its own
-- work. Papers differ in model size, data and set-up, so the scores are not comparable. Costs, such
-- as latency and tokens, are in `claims` only.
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
        *,
        -- 0.91 and 91% are the same accuracy.
        case
            when is_lower_better then -value
            when unit = 'none' and value <= 1 then 100 * value
            else value
        end as merit
    from core.own_claims
    where kind = 'score'
        and dataset is not null
        and unit != 'times'
        and (is_quality or is_corrected)
),

best as (
    select *
    from scores
    qualify row_number() over (
        partition by dataset_id, usual_dataset, usual_metric, doc_id
        order by merit desc, char_start
    ) = 1
),

ranked as (
    select
        *,
        rank() over (
            partition by dataset_id, usual_dataset, usual_metric order by merit desc
        ) as place
    from best
)

select
    ranked.usual_dataset as dataset,
    ranked.usual_metric as metric,
    ranked.value as value,
    ranked.unit as unit,
    ranked.own_method as method,
    papers.paper_id as paper_id,
    abstracts.abstract[sentences.char_start + 1:sentences.char_end] as evidence,
    ranked.dataset_id as dataset_id,
    ranked.hedge as hedge,
    ranked.is_lower_better as is_lower_better,
    ranked.place as place,
    'self-reported; not comparable across set-ups' as caveat
from ranked
inner join core.papers on papers.doc_id = ranked.doc_id
inner join core.abstracts_or_none as abstracts
    on abstracts.abstract_hash = coalesce(papers.abstract_hash, 0)
left join core.sentences
    on sentences.doc_id = ranked.doc_id
    and ranked.char_start >= sentences.char_start
    and ranked.char_start < sentences.char_end
