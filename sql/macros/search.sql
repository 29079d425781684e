-- One row per paper that has the query's quoted phrases, scored by meaning and words. A paper whose
-- id, title or introduced name is the query gets 10 more, and so comes first. `encoded_query` is
-- the sentence encoder's vector of the query, or null. `is_match` is false for a paper that has
-- no word of the query and is not close to it either.
create macro core.search(query_text, encoded_query) as table
with blended as (
    from core.blend(
        (
            select list({ term_id: terms.term_id, frequency: terms.frequency })
            from core.query_terms(query_text) as terms
        ),
        coalesce(encoded_query::float[], core.query_vector(query_text)),
        encoded_query is not null
    )
),

exact as (
    from papers_named(query_text::varchar)
    union
    from core.papers_called(query_text::varchar)
)

select
    papers.paper_id as paper_id,
    coalesce(blended.score, 0) + 10 * (exact.paper_id is not null)::integer as score,
    exact.paper_id is not null or blended.coverage > 0 or blended.closeness >= 0.3 as is_match
from core.papers
left join blended on blended.doc_id = papers.doc_id
left join exact on exact.paper_id = papers.paper_id
where exact.paper_id is not null or blended.doc_id is not null and (
    len(core.quoted_phrases(query_text)) = 0
    or papers.paper_id in (select quoting.paper_id from core.papers_quoting(query_text) as quoting)
)
