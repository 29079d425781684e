-- One row per month, quarter or year.
select period, all_papers, is_unfinished, has_too_little_data, caveat
from periods
where grain = $per
order by first_day
