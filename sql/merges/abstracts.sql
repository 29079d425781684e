-- Store the abstracts of a batch that the warehouse does not hold yet.
insert into core.abstracts
with held as (
    select abstract_hash
    from core.abstracts
    where abstract_hash in (select abstract_hash from batch)
)

select abstract_hash, abstract
from batch
anti join held using (abstract_hash)
