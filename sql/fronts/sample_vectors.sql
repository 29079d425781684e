-- The vectors of `$most` papers. Paper ids are hashes, so the first of them are a fair sample.
select sampled.paper_id, vectors.vector
from (select paper_id, doc_id from core.papers order by paper_id limit $most) as sampled
inner join core.best_vectors as vectors on vectors.doc_id = sampled.doc_id
order by sampled.paper_id
