-- One row per paper in a period, a venue or both: '2026-Q1', '2025-01..2025-06', 'ICLR 2026'.
create macro core.cohort(selection) as table
with given as (
    select upper(trim(selection::varchar)) as written
),

asked as (
    select
        unnest(regexp_extract(
            given.written,
            replace(
                '^(.*?)\s*(?:\b(PERIOD)(?:\s*\.\.\s*(PERIOD))?)?$',
                'PERIOD',
                '\d{4}(?:-Q[1-4]|-(?:0[1-9]|1[0-2])(?:-\d{2})?)?'
            ),
            ['venue_name', 'first_period', 'last_period']
        ))
    from given
),

candidates as (
    select
        papers.doc_id,
        papers.categories,
        papers.published_on,
        -- With a venue, a year names its edition, which a preprint may precede.
        case
            when asked.venue_name = '' then coalesce(year(papers.published_on), papers.year)
            else papers.year
        end as in_year,
        asked.first_period,
        coalesce(nullif(asked.last_period, ''), asked.first_period) as last_period
    from core.dated_papers as papers
    cross join asked
    where (asked.venue_name = '' and asked.first_period <> '')
        or upper(papers.venue) = asked.venue_name
)

select doc_id as doc_id, categories as categories
from candidates
where first_period = '' or (
    core.period_like(first_period, published_on, in_year) >= first_period
    and core.period_like(last_period, published_on, in_year) <= last_period
)
