-- The sums of word vectors of the papers among `$papers`, which words can be compared with.
select papers.paper_id, vectors.vector
from core.vectors
inner join core.papers on papers.doc_id = vectors.doc_id
where papers.paper_id in (select unnest(string_split($papers, ' ')))
order by papers.paper_id
