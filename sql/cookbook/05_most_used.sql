-- Most used
-- Which data sets are named most in each quarter?
--
-- `grain` may also be `month`, `year` or `venue`, and `type` may be `method`. An abstract names
-- only some of what its paper uses.
select period, name, papers, per_thousand, caveat
from entity_usage
where grain = 'quarter' and type = 'dataset'
qualify row_number() over (partition by period order by papers desc, name) <= 5
order by period desc, papers desc, name
