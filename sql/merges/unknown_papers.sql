-- How many of the `written` papers the warehouse does not hold yet.
select count(*) as papers
from written
anti join core.papers using (paper_id)
