-- One row per paper: its kind, and what its text or a field of its source says of its code.
create view core.paper_verdicts as
select
    papers.doc_id,
    verdicts.kind,
    if(papers.code_url is null, verdicts.code_status, 'available') as code_status,
    coalesce(papers.code_url, verdicts.code_url) as code_url
from core.papers
left join core.verdicts on verdicts.doc_id = papers.doc_id
