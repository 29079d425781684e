-- The papers that name, in any spelling, a data set that some paper spells `$dataset`.
select doc_id
from core.uses
where entity_id in (
    select entity_id
    from core.meanings
    where type = 'dataset'
        and core.as_spelling(name) = core.as_spelling($dataset)
)
