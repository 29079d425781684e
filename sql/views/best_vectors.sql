-- One row per document with a vector, for comparing papers: the encoder's if there is one.
create view core.best_vectors as
select chosen.doc_id as doc_id, chosen.vector as vector
from core.chosen_vectors(exists (from core.encoded_vectors)) as chosen
