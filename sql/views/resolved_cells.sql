-- One row per number of a table, with the entity ids of its names. `Ours` is what the paper
-- introduces. A score is a number that says how well a method does, outside an ablation.
create view core.resolved_cells as
with named as (
    select
        cells.*,
        coalesce(cells.method_name, case when cells.whose = 'own' then cards.method end) as name
    from core.current_cells as cells
    left join core.cards on cards.doc_id = cells.doc_id
)

select
    named.*,
    methods.entity_id as method_id,
    datasets.entity_id as dataset_id,
    named.doubt is null or named.is_corrected as is_sure,
    not (named.is_cost or named.is_ablation)
        and (named.dataset is null or named.dataset_name is not null) as is_score
from named
left join core.meanings as methods
    on methods.doc_id = named.doc_id and methods.type = 'method' and methods.name = named.name
left join core.meanings as datasets
    on datasets.doc_id = named.doc_id
    and datasets.type = 'dataset'
    and datasets.name = named.dataset_name
