-- The papers that have every quoted phrase of `$phrases`.
select doc_id
from core.papers
where paper_id in (select paper_id from core.papers_quoting($phrases))
