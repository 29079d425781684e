-- One row per document that has a term.
select doc_id, term_count
from core.document_lengths
