-- One row per document and name that one of its claims gives.
with names as (
    select
        doc_id,
        unnest(['dataset', 'method', 'method']) as type,
        unnest([dataset, method, baseline]) as name
    from core.accepted_claims
)

select distinct doc_id, type, name
from names
where name is not null
