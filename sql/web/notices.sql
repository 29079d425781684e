-- One row per view or correction that the last run could not apply.
select source, message
from notices
