-- One row per view, correction or installed asset that the last run could not apply, and per PDF
-- whose body could not be read.
create view notices as
select
    notices.source as source,
    notices.message as message
from core.notices
union all
select
    concat_ws('/', files.file_name, full_texts.member) as source,
    'Its full text was not read: ' || full_texts.problem as message
from core.full_texts
inner join core.files on files.file_id = full_texts.file_id
where full_texts.problem is not null
