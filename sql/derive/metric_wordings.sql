-- One row per wording of a metric.
select distinct metric
from core.accepted_claims
