-- One row per document with a full text, and the PDF that gives it.
select doc_id, file_id, record
from core.paper_pdfs
