-- The files that `$written` may mean: by id, else by `$name`, of the feed `$folder` if it has one of
-- that name, else all files of the feed `$name`.
select file_id, file_name
from core.files
where file_id = $written or $name in (file_name, feed)
qualify rank() over (order by file_id = $written desc, file_name = $name desc, feed = $folder desc) = 1
order by arrival
