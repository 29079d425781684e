-- One row per term that has a vector.
select term_id, weight, vector
from core.word_vectors
order by term_id
