-- One row per sentence of the `wanted` documents and existing method or data set that it names.
with named as (
    select doc_id, list(distinct name) as names
    from core.meanings
    where role = 'existing' and doc_id in (select doc_id from wanted)
    group by doc_id
),

sliced as (
    select
        named.doc_id,
        named.names,
        sentences.position,
        sentences.role,
        abstracts.abstract[sentences.char_start + 1:sentences.char_end] as text
    from named
    inner join core.papers on papers.doc_id = named.doc_id
    inner join core.abstracts on abstracts.abstract_hash = papers.abstract_hash
    inner join core.sentences on sentences.doc_id = named.doc_id
)

select
    doc_id,
    position,
    role,
    text,
    unnest(list_filter(names, lambda name: contains(text, name))) as name
from sliced
