-- One row per paragraph of a paper's PDF, without running heads, formulas, tables or references.
-- position: Place in reading order, from 1.
-- page: The page of the PDF on which it starts, from 1.
-- text: The paragraph.
-- file_id: The file that holds the PDF.
create view passages as
select
    pdfs.paper_id as paper_id,
    passages.position as position,
    passages.page as page,
    passages.section as section,
    passages.text as text,
    passages.file_id as file_id
from core.passages
inner join core.paper_pdfs as pdfs
    on pdfs.file_id = passages.file_id and pdfs.record = passages.record
