-- One row per paper, with the date that its arXiv id implies and the venue that its comment states,
-- wherever the source gives none. A venue that is still reviewing it is not its venue.
-- standing: How it stands at its venue, by the decision or else the comment; null if it is simply
-- one of the venue's papers.
create view core.dated_papers as
with dated as (
    select
        papers.* replace (
            coalesce(
                published_on,
                try_strptime(regexp_extract(arxiv_id, '(?:^|/)(\d{4})', 1), '%y%m')::date
            ) as published_on
        ),
        stated.venue as stated_venue,
        stated.year as stated_year,
        stated.status as stated_status,
        coalesce(contains(lower(papers.venue), lower(stated.venue)), false) as is_same_venue,
        -- One edition turned it down, and its comment says that another took it.
        coalesce(
            papers.outcome in ('rejected', 'withdrawn')
            and stated.status != 'submitted'
            and stated.venue is not null
            and (not is_same_venue or stated.year > papers.year)
            and coalesce(stated.year >= papers.year, true),
            false
        ) as has_moved_on,
        coalesce(
            (papers.venue is null or has_moved_on) and stated.status != 'submitted', false
        ) as takes_stated
    from core.papers
    left join core.stated_venues as stated on stated.doc_id = papers.doc_id
),

placed as (
    select
        * exclude (
            stated_venue, stated_year, stated_status, is_same_venue, has_moved_on, takes_stated
        ) replace (
            case when takes_stated then stated_venue else venue end as venue,
            coalesce(
                case when has_moved_on then stated_year else year end,
                case when takes_stated then stated_year end,
                year(published_on)::integer
            ) as year,
            case when not has_moved_on then decision end as decision,
            case when not has_moved_on then outcome end as outcome,
            case when not has_moved_on then review_scores end as review_scores
        ),
        -- A comment says nothing of a venue that the source gives, unless it names the same.
        case
            when dated.venue is null or is_same_venue or has_moved_on then stated_status
        end as venue_status
    from dated
)

select
    *,
    case
        when core.is_acceptance(outcome) then null
        when outcome is not null then outcome
        when venue_status in ('findings', 'workshop') then venue_status
    end as standing,
    coalesce(outcome in ('rejected', 'withdrawn', 'pending'), false) as is_unpublished
from placed
