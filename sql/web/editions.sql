-- One row per edition of a venue, the largest first. `papers` are those of its main programme, and
-- `others` counts the rest by their standing.
with appearances as (
    select core.series(venue) as venue, year, paper_id, standing
    from core.dated_papers
    where venue is not null
    union
    select core.series(venue), year, paper_id, case when not core.is_acceptance(outcome) then outcome end
    from core.submissions
    where venue is not null
),

counted as (
    select
        mode(venue order by venue) as name,
        year,
        count(distinct paper_id) filter (standing is null) as papers,
        coalesce(histogram(standing), map {}) as others,
        count(distinct paper_id) as all_papers
    from appearances
    group by upper(venue), year
    -- Without a year, the venue's name would stand for all of its editions.
    qualify year is not null or count(*) over (partition by upper(name)) = 1
)

select
    concat_ws(' ', counted.name, counted.year) as edition,
    counted.name as venue,
    counted.year,
    counted.papers,
    counted.others,
    acceptance.submitted,
    acceptance.accepted,
    acceptance.orals,
    acceptance.spotlights,
    acceptance.rate,
    acceptance.caveat
from counted
left join acceptance
    on upper(core.series(acceptance.venue)) = upper(counted.name)
    and acceptance.year is not distinct from counted.year
order by counted.all_papers desc, edition
