-- One row per paper, with the ids that a correction may call it by.
select doc_id, paper_id, arxiv_id, doi
from core.papers
