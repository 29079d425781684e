-- One row per document with a vector.
select doc_id, vector
from core.chosen_vectors($is_encoded)
