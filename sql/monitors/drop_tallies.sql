-- Remove the tallies of files that were forgotten, or have just been read again.
delete from core.file_tallies
where file_id in (select file_id from wanted) or file_id not in (select file_id from core.files)
