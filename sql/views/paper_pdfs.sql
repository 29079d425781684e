-- One row per paper with a full text: of its PDFs that could be read, the latest.
create view core.paper_pdfs as
select
    papers.paper_id as paper_id,
    papers.doc_id as doc_id,
    full_texts.file_id as file_id,
    full_texts.record as record,
    full_texts.member as member,
    full_texts.code_status as code_status,
    full_texts.code_url as code_url,
    full_texts.links as links
from core.full_texts
inner join core.files on files.file_id = full_texts.file_id
inner join core.records
    on records.file_id = full_texts.file_id and records.position = full_texts.record
inner join core.memberships
    on memberships.arrival = files.arrival and memberships.position = full_texts.record
inner join core.papers on papers.paper_id = memberships.paper_id
where full_texts.problem is null
qualify row_number() over (
    partition by papers.paper_id
    order by coalesce(records.version, 1) desc, files.arrived_on desc, files.arrival desc, full_texts.record desc
) = 1
