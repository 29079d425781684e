-- One row per paper whose title or abstract has a word of the query, and each of its "quoted
-- phrases", the best match by BM25 first. The query may be a few words or a whole abstract.
create macro search_papers(query) as table
select papers.paper_id as paper_id, found.score as score
from core.bm25((
    select list({ term_id: terms.term_id, frequency: terms.frequency })
    from core.query_terms(query) as terms
)) as found
inner join core.papers on papers.doc_id = found.doc_id
where len(core.quoted_phrases(query)) = 0
    or papers.paper_id in (select quoting.paper_id from core.papers_quoting(query) as quoting)
order by found.score desc, papers.paper_id
