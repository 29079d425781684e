-- One row per claim, with its sentence and whether it is about the paper's own work rather than
-- about something that the paper evaluates or quotes. It depends on that paper alone.
create view core.attributed_claims as
with coined as (
    select doc_id, list(name) as names
    from core.meanings
    where role != 'existing' and type = 'method'
    group by doc_id
),

stated as (
    select
        claims.*,
        papers.paper_id,
        sentences.char_start as sentence_start,
        sentences.char_end as sentence_end,
        abstracts.abstract[sentences.char_start + 1:sentences.char_end] as evidence,
        coalesce(abstracts.abstract[sentences.char_start + 1:claims.char_start], '') as lead_in,
        coalesce(sentences.role = 'background', false) as is_background,
        coalesce(verdicts.kind, 'method') = 'method' as offers_method,
        coalesce(methods.role = 'existing', false) as names_existing_method,
        coalesce(coined.names, []) as coined_names
    from core.resolved_claims as claims
    inner join core.papers on papers.doc_id = claims.doc_id
    left join core.abstracts on abstracts.abstract_hash = papers.abstract_hash
    left join core.verdicts on verdicts.doc_id = claims.doc_id
    left join coined on coined.doc_id = claims.doc_id
    left join core.meanings as methods
        on methods.doc_id = claims.doc_id
        and methods.type = 'method'
        and methods.name = claims.method
    left join core.sentences
        on sentences.doc_id = claims.doc_id
        and claims.char_start >= sentences.char_start
        and claims.char_start < sentences.char_end
),

examined as (
    select
        *,
        -- The number's own clause: in "A reaches 9, while B reaches 7", B's starts at "while".
        regexp_extract(lead_in, '(?i)^(?:.*(?:;|\b(?:while|whereas|but)\b))?(.*)$', 1) as clause,
        len([name for name in coined_names if contains(method, name)]) > 0 as is_by_own_method,
        len([name for name in coined_names if contains(clause, name)]) > 0
        or regexp_matches(
            clause,
            '(?i)\b(?:our|proposed) (?:\S+ ){0,3}?'
            || '(?:method|model|approach|system|framework|agent|pipeline|solution|submission)s?\b'
            || '|\bwe (?:\w+ )?(?:achieve|obtain|reach|attain|improve)'
        ) as is_claimed,
        regexp_matches(
            lead_in,
            '(?i)\b(?:(?:baseline|oracle|teacher|human|previous|prior)s?(?: \w+){0,2}(?: of |,? \()'
            || '|vs\.? |versus |compared (?:to|with) )$'
        ) as is_quoted
    from stated
)

select
    *,
    case
        when is_corrected then true
        when kind = 'score' and is_quoted then false
        when is_by_own_method or is_claimed then true
        when is_background or names_existing_method then false
        else offers_method
    end as is_own
from examined
