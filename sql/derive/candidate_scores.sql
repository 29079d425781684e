-- One row per score that may stand on a board, from every source. Its data set and metric are as
-- the paper words them; `entity_id` is the data set's, where the paper's abstract names it.
with candidates as (
    select *, 'abstract' as source, null::integer as table_number, null::integer as page
    from core.stated_scores
)

select candidates.*, meanings.entity_id
from candidates
left join core.meanings
    on meanings.doc_id = candidates.doc_id
    and meanings.type = 'dataset'
    and meanings.name = candidates.dataset
