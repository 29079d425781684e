-- The sentence encoder that made the published vectors; no row if there is none.
select encoder, model_digest
from core.encoded_vectors
limit 1
