-- One row per paper whose title or abstract has a word of the query, and each of its "quoted
-- phrases", the best match by BM25 first. The query may be a few words or a whole abstract.
create macro search_papers(query) as table
select found.paper_id as paper_id, found.score as score
from core.bm25((
    select list({ term_id: terms.term_id, frequency: terms.frequency })
    from core.query_terms(query) as terms
)) as found
where len(core.quoted_phrases(query)) = 0
    or found.paper_id in (select quoting.paper_id from core.papers_quoting(query) as quoting)
order by found.score desc, found.paper_id
