-- The papers with the id, arXiv id or DOI `$reference`, however it is written.
select doc_id, paper_id
from core.papers
where paper_id in (select paper_id from papers_named($reference))
order by paper_id
