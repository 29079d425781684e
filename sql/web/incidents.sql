-- One row per incident: the open ones first, then the latest.
select incident_id, feed, monitor, severity, first_day, last_day, message, is_open
from incidents
order by is_open desc, last_day desc, incident_id
