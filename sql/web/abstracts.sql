-- One row per abstract among `$hashes`.
select abstract_hash, abstract
from core.abstracts
where abstract_hash in (select unnest($hashes::ubigint[]))
