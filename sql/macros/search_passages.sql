-- One row per passage of a PDF that has a word of the query, and each of its "quoted phrases", the
-- best match by BM25 first. `coverage` is its share of the best possible score.
create macro search_passages(query) as table
with wanted as materialized (
    select term_id, frequency from core.query_terms(query)
),

current_passages as (
    select pdfs.paper_id, passages.*
    from core.passages
    inner join core.paper_pdfs as pdfs
        on pdfs.file_id = passages.file_id and pdfs.record = passages.record
),

corpus as (
    select count(*) as passages, avg(len(term_ids)) as mean_length from current_passages
),

uses as (
    select paper_id, position, len(term_ids) as term_count, unnest(term_ids) as term_id
    from current_passages
),

matches as materialized (
    select paper_id, position, term_count, term_id, count(*) as frequency
    from uses
    where term_id in (select wanted.term_id from wanted)
    group by paper_id, position, term_count, term_id
),

-- A word that no passage has still counts in the best possible score.
weights as (
    select
        wanted.term_id,
        2.2 * wanted.frequency * ln((corpus.passages + 1) / (count(matches.term_id) + 0.5)) as weight
    from wanted
    cross join corpus
    left join matches on matches.term_id = wanted.term_id
    group by wanted.term_id, wanted.frequency, corpus.passages
),

scores as (
    select
        matches.paper_id,
        matches.position,
        sum(
            weights.weight * matches.frequency
            / (matches.frequency + 1.2 * (0.25 + 0.75 * matches.term_count / corpus.mean_length))
        ) as score
    from matches
    inner join weights on weights.term_id = matches.term_id
    cross join corpus
    group by matches.paper_id, matches.position
)

select
    found.paper_id as paper_id,
    found.position as position,
    found.page as page,
    found.section as section,
    found.text as text,
    round(scores.score, 6) as score,
    round(scores.score / (select sum(weights.weight) from weights), 6) as coverage
from scores
inner join current_passages as found
    on found.paper_id = scores.paper_id and found.position = scores.position
where len(core.quoted_phrases(query)) = 0 or list_bool_and([
    core.has_phrase(string_split(core.as_phrase(found.text), phrase))
    for phrase in core.quoted_phrases(query)
])
order by round(scores.score, 6) desc, found.paper_id, found.position
