-- Every extracted row and alias refers to a paper, and every abstract referred to is stored.
with extracted as (
    select 'documents' as name, doc_id from core.documents
    union all
    select 'verdicts', doc_id from core.verdicts
    union all
    select 'sentences', doc_id from core.sentences
    union all
    select 'mentions', doc_id from core.mentions
    union all
    select 'claims', doc_id from core.claims
    union all
    select 'links', doc_id from core.links
    union all
    select 'acronyms', doc_id from core.acronyms
),

compared as (
    select name, doc_id not in (select doc_id from core.papers) as has_failed
    from extracted
    union all
    select 'records', abstract_hash not in (select abstract_hash from core.abstracts)
    from core.records
    where abstract_hash is not null
    union all
    select 'papers', abstract_hash not in (select abstract_hash from core.abstracts)
    from core.papers
    where abstract_hash is not null
    union all
    select 'paper_aliases', paper_id not in (select paper_id from core.papers)
    from core.paper_aliases
)

select
    count(*) as rows_checked,
    count(*) filter (has_failed) as rows_failed,
    min(name) filter (has_failed) as example
from compared
