-- One row per institution and edition of a venue. A paper counts once for each of its institutions.
-- Rejected, withdrawn and pending papers are left out, as are findings and workshop papers.
-- venue: The conference or journal, without a year.
-- year: The edition's year.
-- papers: The edition's papers with an author there.
-- first_author_papers: Those whose first author is there.
-- authors: Its distinct names among their authors.
-- percent: `papers` as a percentage of the edition's papers that give any affiliation.
create view institutions_by_edition as
with members as (
    select
        core.series(papers.venue) as venue,
        papers.year,
        papers.paper_id,
        affiliations.institution,
        affiliations.author,
        affiliations.author = papers.authors[1] as is_first,
        count(distinct papers.paper_id)
            over (partition by core.series(papers.venue), papers.year) as all_papers
    from core.dated_papers as papers
    inner join affiliations on affiliations.paper_id = papers.paper_id
    where papers.venue is not null and papers.standing is null
)

select
    venue as venue,
    year as year,
    institution as institution,
    count(distinct paper_id) as papers,
    count(distinct paper_id) filter (is_first) as first_author_papers,
    count(distinct author) as authors,
    round(100 * count(distinct paper_id) / all_papers, 1) as percent
from members
group by venue, year, institution, all_papers
