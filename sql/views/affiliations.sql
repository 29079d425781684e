-- One row per paper, author and institution.
-- institution: Without department or address, in the most common of the spellings that differ only
-- in case, accents, spaces and punctuation.
create view affiliations as
with spellings as (
    select
        institution as spelling,
        first(institution) over (
            partition by regexp_replace(strip_accents(lower(institution)), '[^\pL\pN]', '', 'g')
            order by count(*) desc, institution
        ) as usual
    from core.affiliations
    group by institution
)

select
    affiliations.paper_id as paper_id,
    affiliations.author as author,
    spellings.usual as institution,
    min(affiliations.affiliation) as affiliation
from core.affiliations
inner join spellings on spellings.spelling = affiliations.institution
group by affiliations.paper_id, affiliations.author, spellings.usual
