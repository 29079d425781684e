-- One row per paper: its kind, and what its text, its PDF or a field of its source says of its code.
create view core.paper_verdicts as
select
    papers.doc_id,
    verdicts.kind,
    case
        when papers.code_url is not null or pdfs.code_status = 'available' then 'available'
        when verdicts.code_status = 'not_stated' then coalesce(pdfs.code_status, 'not_stated')
        else verdicts.code_status
    end as code_status,
    coalesce(papers.code_url, verdicts.code_url, pdfs.code_url) as code_url
from core.papers
left join core.verdicts on verdicts.doc_id = papers.doc_id
left join core.paper_pdfs as pdfs on pdfs.doc_id = papers.doc_id
