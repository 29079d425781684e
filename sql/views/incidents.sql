-- One row per anomaly in a feed.
create view incidents as
select
    incidents.feed as feed,
    incidents.monitor as monitor,
    incidents.first_day as first_day,
    incidents.last_day as last_day,
    incidents.message as message,
    incidents.incident_id as incident_id,
    incidents.severity as severity,
    incidents.is_open as is_open,
    acknowledgements.acknowledged_at as acknowledged_at,
    acknowledgements.note as note
from core.incidents
left join core.acknowledgements on acknowledgements.incident_id = incidents.incident_id
