-- One row per paper: its kind, and what its text or a field of its source says of its code.
create view core.paper_verdicts as
select
    papers.doc_id,
    verdicts.kind,
    case when papers.code_url is null then verdicts.code_status else 'available' end as code_status,
    coalesce(papers.code_url, verdicts.code_url) as code_url
from core.papers
left join core.verdicts on verdicts.doc_id = papers.doc_id
