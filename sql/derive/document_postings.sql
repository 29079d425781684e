-- One row per document of `wanted` and term in it.
select doc_id, term_id, frequency
from core.postings
semi join wanted using (doc_id)
