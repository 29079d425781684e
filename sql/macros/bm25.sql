-- One row per document that has any of a list of (term_id, frequency), with its BM25 score, and that
-- as a share of the most that these terms could score.
--
-- k1 = 1.2 and b = 0.75, with Lucene's idf. Document frequencies are counted as the query runs, so
-- that loading a file only ever appends to the index.
create macro core.bm25(wanted_terms) as table
with wanted as (
    select unnest(given.terms, recursive := true)
    from (select wanted_terms as terms) as given
),

corpus as (
    select count(*) as documents, avg(term_count) as mean_length
    from core.document_lengths
),

matches as materialized (
    select postings.term_id, postings.doc_id, postings.frequency
    from core.postings
    where postings.term_id in (select wanted.term_id from wanted)
),

spread as (
    select term_id, count(*) as documents
    from matches
    group by term_id
),

weights as (
    select
        wanted.term_id,
        2.2 * wanted.frequency * ln((corpus.documents + 1) / (spread.documents + 0.5)) as weight
    from wanted
    inner join spread on spread.term_id = wanted.term_id
    cross join corpus
),

dampings as (
    select lengths.doc_id, 1.2 * (0.25 + 0.75 * (lengths.term_count / corpus.mean_length)) as damping
    from core.document_lengths as lengths
    cross join corpus
),

-- Left joins, or the planner takes the matches for the small side and builds a hash table of them.
scores as (
    select
        matches.doc_id,
        sum(weights.weight * matches.frequency / (matches.frequency + dampings.damping)) as score
    from matches
    left join weights on weights.term_id = matches.term_id
    left join dampings on dampings.doc_id = matches.doc_id
    group by matches.doc_id
)

-- Rounded, so that the order in which the sum was taken does not show.
select
    scores.doc_id as doc_id,
    round(scores.score, 6) as score,
    round(scores.score / (select sum(weights.weight) from weights), 6) as coverage
from scores
