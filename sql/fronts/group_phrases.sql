-- The key phrases that may name each of the groups `$labels` of the papers `$papers`, the best
-- first: with the members that use it, how it is written, and its worth for each of them. That
-- grows with how much it is the group's own, and with its closeness to the group's centre.
with members as materialized (
    select papers.doc_id, papers.abstract_hash, papers.title, listed.label
    from (select unnest($papers::varchar[]) as paper_id, unnest($labels::int[]) as label) as listed
    inner join core.papers on papers.paper_id = listed.paper_id
),

offered as materialized (
    select members.label, phrases.phrase_id, min(phrases.phrase) as phrase
    from core.key_phrases as phrases
    inner join members on members.doc_id = phrases.doc_id
    group by members.label, phrases.phrase_id
),

uses as (
    select
        members.label,
        uses.phrase_id,
        list(members.doc_id order by members.doc_id) as users,
        count(*) / sum(count(*)) over (partition by uses.phrase_id) as ownership
    from core.phrase_uses as uses
    inner join members on members.doc_id = uses.doc_id
    where uses.phrase_id in (select phrase_id from offered)
    group by members.label, uses.phrase_id
),

candidates as materialized (
    select
        uses.label,
        offered.phrase,
        uses.users,
        uses.ownership * if(regexp_matches(offered.phrase, '[ -]'), 1, 0.5) as worth
    from uses
    inner join offered on offered.label = uses.label and offered.phrase_id = uses.phrase_id
    where uses.ownership >= 0.3
    qualify len(users) >= least(max(len(users)) over (partition by uses.label) / 2, 3)
        and row_number() over (partition by uses.label order by worth * len(users) desc, phrase) <= 50
),

centres as (
    select label, list(total::float order by place) as vector
    from (
        select label, place, sum(amount) as total
        from (
            select members.label, generate_subscripts(vector, 1) as place, unnest(vector) as amount
            from core.vectors
            inner join members on members.doc_id = vectors.doc_id
        )
        group by label, place
    )
    group by label
),

spellings as (
    select
        candidates.label,
        candidates.phrase,
        -- Lower case sorts last, and is right wherever a text has it.
        list_max(flatten(list(regexp_extract_all(
            concat(members.title, ' ', abstracts.abstract),
            '(?i)\b' || regexp_escape(regexp_replace(phrase, 'y$', '')) || '(?:ys?|ies|e?s)?\b'
        )))) as written
    from candidates
    cross join unnest(candidates.users[:4]) as example (doc_id)
    inner join members on members.doc_id = example.doc_id
    left join core.abstracts on abstracts.abstract_hash = members.abstract_hash
    group by candidates.label, candidates.phrase
)

select
    candidates.label,
    coalesce(spellings.written, candidates.phrase) as phrase,
    candidates.users,
    round(candidates.worth * greatest(
        list_cosine_similarity(core.query_vector(candidates.phrase), centres.vector), 0.1
    ) ** 2, 5) as worth
from candidates
inner join spellings on spellings.label = candidates.label and spellings.phrase = candidates.phrase
left join centres on centres.label = candidates.label
order by candidates.label, worth desc, phrase
