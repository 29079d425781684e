-- The extracted mentions of the corrected papers.
select *, false as is_corrected
from core.mentions
semi join core.corrected_documents using (doc_id)
order by doc_id, char_start
