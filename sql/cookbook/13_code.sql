-- Code
-- What share of each venue's papers has code?
--
-- `grain = 'month'` gives it by month. A paper that says nothing of code may still have some.
select period as venue, papers, percent_available, percent_promised, percent_not_stated, caveat
from code_share
where grain = 'venue'
order by papers desc, venue
limit 20
