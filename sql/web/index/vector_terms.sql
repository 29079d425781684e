-- One row per term that the table of word vectors has.
select term_id
from core.word_vectors
