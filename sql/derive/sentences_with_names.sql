-- One row per sentence and existing method or data set that it names.
with named as (
    select doc_id, list(distinct name) as names
    from core.names
    where role = 'existing'
    group by doc_id
),

sliced as (
    select
        named.doc_id,
        named.names,
        sentences.position,
        sentences.role,
        papers.abstract[sentences.char_start + 1:sentences.char_end] as text
    from named
    inner join core.papers on papers.doc_id = named.doc_id
    inner join core.sentences on sentences.doc_id = named.doc_id
)

select
    doc_id,
    position,
    role,
    text,
    unnest(list_filter(names, lambda name: contains(text, name))) as name
from sliced
