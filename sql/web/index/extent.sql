-- One row with the length of an array that has a place for each doc_id.
select coalesce(max(doc_id), 0) + 1 as places, exists (from core.encoded_vectors) as has_encoder
from core.papers
