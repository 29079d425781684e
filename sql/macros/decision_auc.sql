-- One row: how well an abstract's words tell an edition's accepted papers from its rejected ones,
-- as a cross-validated AUC with a 95% interval: `decision_auc('ICLR 2018')`. Chance is 0.5.
--
-- The model is naive Bayes on the presence of words, in ten stratified folds. Papers are ranked
-- only within their fold, and no paper's score leaves the query. The variance is twice DeLong's:
-- his takes the scores as independent, but each paper also trains the other folds' models.
create macro decision_auc(edition) as table
with abstracts as materialized (
    select
        compared.doc_id,
        compared.is_target as is_accepted,
        -- Links are often added after acceptance, and would give the decision away.
        regexp_replace(lower(texts.abstract), '\S*(?:://|www\.|github)\S*', '', 'g') as text,
        row_number() over (partition by compared.is_target order by md5(texts.abstract)) % 10
            as fold
    from core.compared_papers(edition || ' rejected', edition || ' accepted') as compared
    inner join core.papers on papers.doc_id = compared.doc_id
    inner join core.abstracts as texts on texts.abstract_hash = papers.abstract_hash
),

uses as materialized (
    select
        doc_id,
        is_accepted,
        fold,
        unnest(list_distinct(regexp_extract_all(text, '\pL{2,}'))) as word
    from abstracts
),

-- What the other nine folds say of each word that a fold uses.
trained as (
    select
        fold,
        word,
        sum(count(*) filter (is_accepted)) over by_word - count(*) filter (is_accepted) as accepted,
        sum(count(*) filter (not is_accepted)) over by_word - count(*) filter (not is_accepted)
            as rejected
    from uses
    group by fold, word
    window by_word as (partition by word)
),

priors as (
    select
        fold,
        (sum(count(*) filter (is_accepted)) over () - count(*) filter (is_accepted))
        / (sum(count(*)) over () - count(*)) as share
    from uses
    group by fold
),

-- Two imagined uses, shared as the sides share all words, draw a rare word's weight towards 0.
weights as (
    select fold, word, ln((accepted / share + 2) / (rejected / (1 - share) + 2)) as weight
    from trained
    inner join priors using (fold)
    where share > 0 and share < 1
),

scores as (
    select abstracts.fold, abstracts.is_accepted, round(coalesce(sum(weight), 0), 6) as score
    from abstracts
    left join uses on uses.doc_id = abstracts.doc_id
    left join weights on weights.fold = uses.fold and weights.word = uses.word
    group by abstracts.doc_id, abstracts.fold, abstracts.is_accepted
),

-- The share of the other side's papers that a paper outscores, a tie counting half.
placements as (
    select
        is_accepted,
        (
            rank() over in_fold + count(*) over in_fold
            - rank() over in_side - count(*) over in_side
        ) / 2 / (count(*) over (partition by fold) - count(*) over (partition by fold, is_accepted))
            as placement
    from scores
    window
        in_fold as (partition by fold order by score),
        in_side as (partition by fold, is_accepted order by score)
),

sides as (
    select
        count(*) filter (is_accepted) as accepted,
        count(*) filter (not is_accepted) as rejected,
        least(accepted, rejected) >= 50 as has_enough,
        avg(placement) filter (is_accepted) as auc,
        1.96 * sqrt(2) * sqrt(
            var_samp(placement) filter (is_accepted and isfinite(placement)) / accepted
            + var_samp(placement) filter (not is_accepted and isfinite(placement)) / rejected
        ) as margin
    from placements
)

select
    accepted as accepted,
    rejected as rejected,
    case when has_enough then round(auc, 3) end as auc,
    case when has_enough then round(greatest(auc - margin, 0), 3) end as auc_low,
    case when has_enough then round(least(auc + margin, 1), 3) end as auc_high,
    case
        when not has_enough then format(
            'Too little data: {} has {} accepted and {} rejected papers with an abstract. Each side'
            || ' needs 50.',
            edition, accepted, rejected
        )
    end as note
from sides
