-- One row per corrected paper that has an abstract.
select papers.doc_id, abstracts.abstract
from core.papers
semi join core.corrected_documents using (doc_id)
inner join core.abstracts using (abstract_hash)
