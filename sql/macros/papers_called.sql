-- The papers that have this title, open their title with this name, or introduce it, in any case.
create macro core.papers_called(written) as table
with asked as (
    select lower(trim(regexp_replace(written, '\s+', ' ', 'g'), ' ."“”')) as name
)

select papers.paper_id as paper_id
from core.papers
cross join asked
where starts_with(lower(rtrim(papers.title, '.')) || ':', asked.name || ':')
union
select papers.paper_id
from (select doc_id, unnest(introduces) as name from core.cards) as introduced
inner join asked on asked.name = lower(introduced.name)
inner join core.papers on papers.doc_id = introduced.doc_id
