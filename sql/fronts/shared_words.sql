-- For each of the pairs `$papers` and `$others`, the cosine of their TF-IDF vectors.
with pairs as (
    select unnest($papers::varchar[]) as paper_id, unnest($others::varchar[]) as other_id
),

paired as (
    select doc_id, paper_id
    from core.papers
    where paper_id in (select paper_id from pairs union select other_id from pairs)
),

terms as materialized (
    select paired.paper_id, postings.term_id, postings.frequency
    from core.postings
    inner join paired on paired.doc_id = postings.doc_id
),

rarities as (
    select term_id, ln((select count(*) + 1 from core.papers) / count(*)) as idf
    from core.postings
    group by term_id
),

weights as materialized (
    select
        terms.paper_id,
        terms.term_id,
        (1 + ln(terms.frequency)) * rarities.idf as amount,
        amount / sqrt(sum(amount ** 2) over (partition by terms.paper_id)) as weight
    from terms
    inner join rarities on rarities.term_id = terms.term_id
)

select pairs.paper_id, pairs.other_id, sum(own.weight * other.weight) as cosine
from pairs
inner join weights as own on own.paper_id = pairs.paper_id
inner join weights as other on other.paper_id = pairs.other_id and other.term_id = own.term_id
group by pairs.paper_id, pairs.other_id
