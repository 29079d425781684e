-- The paper with this paper id, retired id, arXiv id or DOI, which may be written as a link:
-- `papers_named('arXiv:2601.00001v2')`. A DOI that several papers share gives them all.
create macro papers_named(written) as table
with asked as (
    select
        regexp_replace(
            lower(trim(written)),
            '^(?:arxiv: ?|doi: ?|(?:https?://)?(?:www\.|dx\.)?'
            || '(?:doi\.org|arxiv\.org/(?:abs|pdf|html))/)',
            ''
        ) as id,
        regexp_replace(id, '^10\.48550/arxiv\.|(?:v\d+)?(?:\.pdf|/)?$', '', 'g') as bare_id
)

select papers.paper_id as paper_id
from core.papers
cross join asked
where papers.paper_id = asked.id or lower(papers.arxiv_id) = asked.bare_id or papers.doi = asked.id
union
select paper_aliases.paper_id
from core.paper_aliases
inner join asked on asked.id = paper_aliases.alias_id
union
-- A paper keeps only the latest of its records' DOIs.
select memberships.paper_id
from core.records
inner join asked on asked.id = records.doi
inner join core.memberships
    on memberships.arrival = records.arrival and memberships.position = records.position
union
-- Likewise the arXiv ids of papers that were merged. An `or` above would cost the hash join.
select memberships.paper_id
from core.records
inner join asked on asked.bare_id = records.arxiv_id
inner join core.memberships
    on memberships.arrival = records.arrival and memberships.position = records.position
