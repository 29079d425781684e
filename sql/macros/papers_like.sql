-- One row per other paper, the closest to a list of papers first, by meaning and words. Retired
-- paper ids work too.
create macro papers_like(paper_ids) as table
with given as (
    select unnest(paper_ids::varchar[]) as id
),

chosen as materialized (
    select papers.doc_id
    from given
    left join core.paper_aliases as aliases on aliases.alias_id = given.id
    inner join core.papers on papers.paper_id = coalesce(aliases.paper_id, given.id)
),

-- Each term costs a read of its postings, so a long list keeps those that its papers use most.
terms as (
    select postings.term_id, sum(postings.frequency) as frequency
    from core.postings
    where postings.doc_id in (select chosen.doc_id from chosen)
    group by postings.term_id
    order by sum(postings.frequency) desc, postings.term_id
    limit 200
)

select papers.paper_id as paper_id, blended.score as score
from core.blend(
    (select list({ term_id: terms.term_id, frequency: terms.frequency }) from terms),
    (
        select core.weighted_sum(list({ vector: vector, weight: 1 / core.norm(vector) }))
        from core.best_vectors
        where doc_id in (select chosen.doc_id from chosen)
    ),
    exists (from core.encoded_vectors)
) as blended
inner join core.papers on papers.doc_id = blended.doc_id
where blended.doc_id not in (select chosen.doc_id from chosen)
order by blended.score desc, papers.paper_id
