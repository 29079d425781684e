-- One row per term and document, in the stored order.
select term_id, doc_id, frequency
from core.postings
