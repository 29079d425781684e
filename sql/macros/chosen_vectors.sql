-- One row per document with a vector: the sentence encoder's, or else the sum of word vectors.
create macro core.chosen_vectors(is_encoded) as table
select doc_id as doc_id, vector as vector from core.vectors where not is_encoded
union all
select doc_id, vector from core.encoded_vectors where is_encoded
