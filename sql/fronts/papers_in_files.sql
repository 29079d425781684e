-- One row per paper of the files `$files`.
select distinct memberships.paper_id
from core.memberships
inner join core.files on files.arrival = memberships.arrival
where list_contains($files, files.file_id)
