-- One row: the smallest corpus that a topic was found in, if that is long outgrown.
select min(fitted_on_papers) as fitted_on_papers
from topics
where is_refit_due
