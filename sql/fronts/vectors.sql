-- The vectors of the papers among `$papers`, which spaces separate.
select papers.paper_id, vectors.vector
from core.best_vectors as vectors
inner join core.papers on papers.doc_id = vectors.doc_id
where papers.paper_id in (select unnest(string_split($papers, ' ')))
order by papers.paper_id
