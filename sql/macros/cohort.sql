-- One row per paper in a period, a venue or both, or with one outcome there: '2026-Q1',
-- '2025-01..2025-06', 'ICLR 2026', 'ICLR 2026 rejected'.
create macro core.cohort(selection) as table
with given as (
    select upper(trim(selection::varchar)) as written
),

asked as (
    select
        unnest(regexp_extract(
            given.written,
            replace(
                '^(.*?)\s*(?:\b(PERIOD)(?:\s*\.\.\s*(PERIOD))?)?(?:\s*\b(ACCEPTED|ORAL|SPOTLIGHT'
                || '|POSTER|FINDINGS|WORKSHOP|REJECTED|WITHDRAWN|PENDING|SUBMITTED)S?)?$',
                'PERIOD',
                '\d{4}(?:-Q[1-4]|-(?:0[1-9]|1[0-2])(?:-\d{2})?)?'
            ),
            ['venue_name', 'first_period', 'last_period', 'outcome']
        ))
    from given
    union all
    -- A venue's own name may end in what looks like an outcome: 'Tides 2025 Workshop'.
    select written, '', '', ''
    from given
    where regexp_matches(written, ' (?:WORKSHOP|FINDINGS)S?$')
),

-- Every paper as it is shown, and again for each of its decisions.
appearances as (
    select
        papers.doc_id,
        papers.categories,
        papers.published_on,
        papers.venue,
        papers.year,
        (papers.outcome is null or core.is_acceptance(papers.outcome)) as is_venues_own,
        case when papers.outcome is null then papers.standing end as outcome,
        false as is_decision
    from core.dated_papers as papers
    union all
    select
        papers.doc_id,
        papers.categories,
        papers.published_on,
        submissions.venue,
        submissions.year,
        core.is_acceptance(submissions.outcome) as is_venues_own,
        submissions.outcome,
        true as is_decision
    from core.submissions
    inner join core.papers on papers.paper_id = submissions.paper_id
),

candidates as (
    select
        papers.doc_id,
        papers.categories,
        papers.published_on,
        -- With a venue, a year names its edition, which a preprint may precede.
        case
            when asked.venue_name = '' and asked.outcome = ''
                then coalesce(year(papers.published_on), papers.year)
            else papers.year
        end as in_year,
        asked.first_period,
        coalesce(nullif(asked.last_period, ''), asked.first_period) as last_period
    from appearances as papers
    cross join asked
    where
        case
            when asked.venue_name = '' then asked.first_period <> '' or asked.outcome <> ''
            else asked.venue_name in (upper(papers.venue), upper(core.series(papers.venue)))
        end
        and case asked.outcome
            when '' then case
                when asked.venue_name = '' then not papers.is_decision
                else papers.is_venues_own
            end
            -- Where a list gives no decisions, its papers are the accepted ones.
            when 'ACCEPTED' then papers.is_venues_own
                and (papers.is_decision or (papers.venue is not null and papers.outcome is null))
            when 'SUBMITTED' then papers.is_decision
            else upper(papers.outcome) = asked.outcome
        end
)

select doc_id as doc_id, any_value(categories) as categories
from candidates
where first_period = '' or (
    core.period_like(first_period, published_on, in_year) >= first_period
    and core.period_like(last_period, published_on, in_year) <= last_period
)
group by doc_id
