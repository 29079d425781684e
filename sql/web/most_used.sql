-- The methods, data sets or terms that the most papers have. A term counts wherever a paper uses
-- it. Single words are left out, as the index has them only where they recur.
with phrases as (
    select phrase_id, mode(phrase order by phrase) as name
    from core.key_phrases
    where phrase_id in (
        -- A piece of a term, as "large language" is, is used often but is seldom a key phrase.
        select phrase_id
        from core.key_phrases
        where $type = 'term' and contains(phrase, ' ')
        group by phrase_id
        order by count(*) desc, phrase_id
        limit 40
    )
    group by phrase_id
)

select entity_id, name, papers
from (
    select entity_id, name, papers from entities where type = $type
    union all
    select null, name, count(*)
    from phrases
    inner join core.phrase_uses using (phrase_id)
    group by phrase_id, name
)
order by papers desc, name
limit 15
