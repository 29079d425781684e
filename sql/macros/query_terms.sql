-- One row per term of a text, with how often it occurs.
--
-- This mirrors transforms/lexicon/words.py and terms.py; a test holds the two together.
create macro core.query_terms(query_text) as table
with words as (
    select
        unnest(regexp_extract_all(
            replace(lower(strip_accents(core.without_ligatures(query_text::varchar))), 'ς', 'σ'),
            replace(
                'https?://\S+|LETTER+(?:-LETTER+|\.[0-9]LETTER*)*(?:\+\+|#)?'
                || '|[\p{Han}\p{Hiragana}\p{Katakana}]',
                'LETTER',
                '[^\p{P}\p{S}\p{Z}\p{C}\p{Han}\p{Hiragana}\p{Katakana}]'
            )
        )) as word
),

parts as (
    select
        unnest(list_concat(
            regexp_extract_all(word, '[^-+#]+'),
            case when regexp_matches(word, '[-+#]') then [replace(word, '-', '')] else [] end
        )) as part
    from words
    where not regexp_matches(word, '^https?://')
),

counted as (
    select part, count(*) as occurrences
    from parts
    where part not in (select stop_words.word from core.stop_words)
    group by part
),

stemmed as (
    select
        counted.occurrences,
        coalesce(
            arg_max(
                left(counted.part, -length(endings.ending)) || endings.replacement,
                length(endings.ending)
            ),
            counted.part
        ) as term
    from counted
    left join core.endings
        on ends_with(counted.part, endings.ending)
        and length(counted.part) >= length(endings.ending) + endings.shortest_stem
    group by counted.part, counted.occurrences
)

select ('0x' || left(md5(term), 15))::bigint as term_id, sum(occurrences)::integer as frequency
from stemmed
group by term
