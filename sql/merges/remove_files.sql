-- Remove files with their records, and the abstracts that no other record has.
delete from core.findings where file_id in (select file_id from removed);
delete from core.records where file_id in (select file_id from removed);
delete from core.files where file_id in (select file_id from removed);

delete from core.abstracts
where not exists (from core.records where records.abstract_hash = abstracts.abstract_hash);
