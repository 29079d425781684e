-- One row per entity and month, quarter, year or venue in which an abstract names it. Filter on
-- `grain`. `entity_trend` adds the periods in which none does.
-- grain: `month`, `quarter`, `year` or `venue`.
-- period: Such as `2026-03`, `2026-Q1`, `2026` or `CVPR 2026`.
-- papers: The period's papers that name it.
-- all_papers: The period's papers that have an abstract.
-- per_thousand: `papers` per thousand of `all_papers`.
-- is_unfinished: The period ends after the newest paper or the latest file.
-- has_incident: An incident in a feed touches the period, so papers may be missing.
-- has_too_little_data: The period has under 100 papers.
-- caveat: The three flags in words; null if none is set.
create view entity_usage as
with counted as (
    select paper_periods.grain, paper_periods.period, uses.entity_id, count(*) as papers
    from core.uses
    inner join core.paper_periods on paper_periods.doc_id = uses.doc_id
    group by paper_periods.grain, paper_periods.period, uses.entity_id
)

select
    counted.grain as grain,
    counted.period as period,
    entities.entity_id as entity_id,
    entities.name as name,
    entities.type as type,
    counted.papers as papers,
    periods.all_papers as all_papers,
    round(1000 * counted.papers / periods.all_papers, 2) as per_thousand,
    periods.is_unfinished as is_unfinished,
    periods.has_incident as has_incident,
    periods.has_too_little_data as has_too_little_data,
    periods.caveat as caveat
from counted
inner join core.entities on entities.entity_id = counted.entity_id
inner join periods on periods.grain = counted.grain and periods.period = counted.period
