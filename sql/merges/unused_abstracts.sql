-- Remove the abstracts that no record has any more.
delete from core.abstracts
where not exists (from core.records where records.abstract_hash = abstracts.abstract_hash)
