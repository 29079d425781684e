-- One row per paper, with the date that its arXiv id implies and the venue that its comment states,
-- wherever the source gives none. A venue that is still reviewing it is not its venue.
create view core.dated_papers as
with dated as (
    select
        * replace (
            coalesce(
                published_on,
                try_strptime(regexp_extract(arxiv_id, '(?:^|/)(\d{4})', 1), '%y%m')::date
            ) as published_on
        )
    from core.papers
)

select
    dated.* replace (
        coalesce(
            dated.venue, case when stated.status != 'submitted' then stated.venue end
        ) as venue,
        coalesce(
            dated.year,
            case when dated.venue is null and stated.status != 'submitted' then stated.year end,
            year(dated.published_on)::integer
        ) as year
    ),
    -- A comment says nothing of a venue that the source gives, unless it names the same.
    case
        when dated.venue is null or contains(lower(dated.venue), lower(stated.venue))
            then stated.status
    end as venue_status
from dated
left join core.stated_venues as stated on stated.doc_id = dated.doc_id
