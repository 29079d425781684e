-- One row per document, scored by meaning and words for a list of (term_id, frequency) and their
-- vector. `closeness` is its cosine with that vector, and `coverage` its share of the best
-- possible BM25 score.
--
-- The score is a cosine plus a weighted coverage. Words weigh much where the papers that have them
-- are also close in meaning, as for a query in the field's own jargon, or where the table lacks
-- them; they weigh little for a paraphrase. The cosine is taken after moving the vector halfway to
-- the best matches (Rocchio, 1971), which say in jargon what the query says in plain words.
create macro core.blend(wanted_terms, wanted_vector, is_encoded) as table
with asked as materialized (
    select wanted_terms as terms, wanted_vector::float[] as vector
),

by_meaning as (
    select papers.doc_id, list_cosine_similarity(papers.vector::float[], known.vector) as closeness
    from core.chosen_vectors(is_encoded) as papers
    cross join (select asked.vector from asked where asked.vector is not null) as known
),

evidence as materialized (
    select
        coalesce(by_meaning.doc_id, by_words.doc_id) as doc_id,
        coalesce(by_meaning.closeness, 0) as closeness,
        coalesce(by_words.coverage, 0) as coverage
    from by_meaning
    full join core.bm25((select asked.terms from asked)) as by_words
        on by_words.doc_id = by_meaning.doc_id
),

leaders as (
    select
        -- The second field settles ties.
        list_avg(max_by(closeness, (coverage, closeness), 10) filter (coverage > 0)) as by_words,
        max(closeness, 10)[:least(count(*) filter (coverage > 0), 10)] as by_meaning,
        count(*) as documents
    from evidence
),

trust as (
    select
        coalesce(leaders.by_words / nullif(list_avg(leaders.by_meaning), 0), 1) as agreement,
        (
            select avg((term.term_id not in (select term_id from core.word_vectors))::integer)
            from (select unnest(asked.terms) as term from asked)
        ) as unknown_share,
        -- A small home has few papers on any one subject.
        least(leaders.documents // 25 + 1, 20) as examples
    from leaders
),

first_scores as materialized (
    select
        evidence.*,
        evidence.coverage
        * 2.5 * (1 - (1 - greatest(agreement, 0)) * (1 - unknown_share) ** 2) ** 4 as word_score
    from evidence
    cross join trust
),

best as (
    select unnest(
        max_by(doc_id, (closeness + word_score, -doc_id), 20)[:(select examples from trust)]
    ) as doc_id
    from first_scores
),

parts as (
    select asked.vector from asked where asked.vector is not null
    union all
    select core.weighted_sum(list({ vector: vector, weight: 1 / core.norm(vector) }))
    from core.chosen_vectors(is_encoded)
    where doc_id in (select best.doc_id from best)
),

moved as materialized (
    select core.weighted_sum(list({ vector: vector, weight: 1 / core.norm(vector) })) as vector
    from parts
),

second_scores as (
    select papers.doc_id, list_cosine_similarity(papers.vector::float[], known.vector) as cosine
    from core.chosen_vectors(is_encoded) as papers
    cross join (select moved.vector from moved where moved.vector is not null) as known
)

select
    coalesce(first_scores.doc_id, second_scores.doc_id) as doc_id,
    -- Rounded, so that the order in which the sums were taken does not show.
    round(coalesce(second_scores.cosine, 0) + coalesce(first_scores.word_score, 0), 5) as score,
    coalesce(first_scores.closeness, 0) as closeness,
    coalesce(first_scores.coverage, 0) as coverage
from first_scores
full join second_scores on second_scores.doc_id = first_scores.doc_id
