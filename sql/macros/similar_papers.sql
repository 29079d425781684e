-- One row per other paper that shares a word with the given one, the most similar first. The score
-- is BM25 with the paper's title and abstract as the query. A retired paper id works too.
create macro similar_papers(paper) as table
with chosen as (
    select documents.doc_id, documents.paper_id
    from core.documents
    where documents.paper_id = coalesce(
        (select aliases.paper_id from core.paper_aliases as aliases where aliases.alias_id = paper),
        paper
    )
)

select found.paper_id as paper_id, found.score as score
from core.bm25((
    select list({ term_id: postings.term_id, frequency: postings.frequency })
    from core.postings
    inner join chosen on chosen.doc_id = postings.doc_id
)) as found
where found.paper_id not in (select chosen.paper_id from chosen)
order by found.score desc, found.paper_id
