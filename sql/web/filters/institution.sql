-- The papers with an author at `$institution`.
select doc_id
from core.papers
where paper_id in (select paper_id from affiliations where institution = $institution)
