-- One row per paper whose title or abstract has every quoted phrase of a query; none if the query
-- quotes nothing. A phrase matches whole words, and its last word may have a plural ending.
create macro core.papers_quoting(query_text) as table
with phrases as (
    select unnest(core.quoted_phrases(query_text)) as phrase
),

terms as materialized (
    select term_id
    from core.query_terms(array_to_string(core.quoted_phrases(query_text), ' '))
),

candidates as (
    select postings.doc_id
    from core.postings
    where postings.term_id in (select terms.term_id from terms)
    group by postings.doc_id
    having count(*) = (select count(*) from terms)
    union all
    -- The index cannot narrow down a phrase of function words.
    select documents.doc_id
    from core.documents
    where len(core.quoted_phrases(query_text)) > 0 and not exists (from terms)
),

-- Cut at the phrase, since a pattern that is no constant would be compiled for each row.
cuts as (
    select
        papers.paper_id,
        string_split(
            core.as_phrase(concat(papers.title, chr(10), abstracts.abstract)), phrases.phrase
        ) as pieces
    from candidates
    inner join core.papers on papers.doc_id = candidates.doc_id
    inner join core.abstracts_or_none as abstracts
        on abstracts.abstract_hash = coalesce(papers.abstract_hash, 0)
    cross join phrases
    -- Settled before the query runs, which spares a plain query the reading of all abstracts.
    where len(core.quoted_phrases(query_text)) > 0
)

select cuts.paper_id as paper_id
from cuts
where core.has_phrase(cuts.pieces)
group by cuts.paper_id
having count(*) = (select count(*) from phrases)
