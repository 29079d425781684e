-- One row per month, quarter, year and venue, with what its papers say of their code. A paper that
-- says nothing may well have code, so the share is a lower bound.
-- grain: `month`, `quarter`, `year` or `venue`.
-- period: Such as `2026-03`, `2026-Q1`, `2026` or `CVPR 2026`.
-- papers: The period's papers that have an abstract.
-- available: Papers that link their code or say that it is released.
-- promised: Papers that say that it will be released.
-- not_stated: Papers that say nothing of code, which does not mean that they have none.
-- percent_available: `available` as a percentage of `papers`.
-- percent_promised: `promised` as a percentage of `papers`.
-- percent_not_stated: `not_stated` as a percentage of `papers`.
-- is_unfinished: The period ends after the newest paper or the latest file.
-- has_incident: An incident in a feed touches the period, so papers may be missing.
-- has_too_little_data: The period has under 100 papers.
-- caveat: The three flags in words; null if none is set.
create view code_share as
with counted as (
    select
        paper_periods.grain,
        paper_periods.period,
        count(*) as papers,
        count(*) filter (verdicts.code_status = 'available') as available,
        count(*) filter (verdicts.code_status = 'promised') as promised,
        papers - available - promised as not_stated
    from core.paper_periods
    left join core.paper_verdicts as verdicts on verdicts.doc_id = paper_periods.doc_id
    group by paper_periods.grain, paper_periods.period
)

select
    counted.grain as grain,
    counted.period as period,
    counted.papers as papers,
    counted.available as available,
    counted.promised as promised,
    counted.not_stated as not_stated,
    round(100 * counted.available / counted.papers, 1) as percent_available,
    round(100 * counted.promised / counted.papers, 1) as percent_promised,
    round(100 * counted.not_stated / counted.papers, 1) as percent_not_stated,
    periods.is_unfinished as is_unfinished,
    periods.has_incident as has_incident,
    periods.has_too_little_data as has_too_little_data,
    periods.caveat as caveat
from counted
inner join periods on periods.grain = counted.grain and periods.period = counted.period
