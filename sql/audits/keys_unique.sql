-- No key stands twice in files, records, memberships, abstracts, papers, documents or aliases.
with keys as (
    select 'files' as name, count(*) as total, count(distinct file_id) as different from core.files
    union all
    select 'records', count(*), count(distinct (arrival, position)) from core.records
    union all
    select 'memberships', count(*), count(distinct (arrival, position)) from core.memberships
    union all
    select 'abstracts', count(*), count(distinct abstract_hash) from core.abstracts
    union all
    select 'papers', count(*), count(distinct paper_id) from core.papers
    union all
    select 'documents', count(*), count(distinct doc_id) from core.documents
    union all
    select 'paper_aliases', count(*), count(distinct alias_id) from core.paper_aliases
)

select
    sum(total)::bigint as rows_checked,
    sum(total - different)::bigint as rows_failed,
    min(name) filter (total > different) as example
from keys
