-- One row per document of `wanted` and key phrase.
select doc_id, phrase
from core.key_phrases
semi join wanted using (doc_id)
