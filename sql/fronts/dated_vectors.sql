-- Each paper's vector, and the day by which it was out: a year alone counts as its last day.
select
    papers.paper_id,
    vectors.vector,
    least(coalesce(papers.published_on, make_date(papers.year, 12, 31)), papers.first_seen) as day
from core.best_vectors as vectors
inner join core.dated_papers as papers on papers.doc_id = vectors.doc_id
