-- One row per view, correction or installed asset that the last run could not apply.
create view notices as
select
    notices.source as source,
    notices.message as message
from core.notices
