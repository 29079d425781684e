-- One row per view or correction of yours that the last run could not apply.
create view notices as
select
    notices.source as source,
    notices.message as message
from core.notices
