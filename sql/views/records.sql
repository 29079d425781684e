-- One row per record read from a file, loaded or not.
-- paper_id: The paper that it belongs to; null if it is quarantined.
create view records as
select
    records.file_id as file_id,
    files.file_name as file_name,
    records.position as position,
    records.source_id as source_id,
    records.title as title,
    abstracts.abstract as abstract,
    records.status as status,
    memberships.paper_id as paper_id,
    records.line as line,
    records.authors as authors,
    records.categories as categories,
    records.keywords as keywords,
    records.comment as comment,
    records.venue as venue,
    records.year as year,
    records.published_on as published_on,
    records.doi as doi,
    records.arxiv_id as arxiv_id,
    records.version as version,
    records.openreview_id as openreview_id,
    records.url as url,
    records.decision as decision,
    records.review_scores as review_scores,
    records.extra::json as extra,
    records.code_url as code_url,
    memberships.has_boilerplate as has_boilerplate
from core.records
inner join core.files on files.file_id = records.file_id
left join core.abstracts on abstracts.abstract_hash = records.abstract_hash
left join core.memberships
    on memberships.arrival = records.arrival and memberships.position = records.position
