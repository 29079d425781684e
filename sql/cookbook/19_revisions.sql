-- Revisions
-- Which abstracts were rewritten, and how?
select paper_id, revision, arrived_on, abstract
from revisions
order by paper_id, revision
limit 20
