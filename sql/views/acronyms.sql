-- One row per paper and short form that its abstract spells out.
create view acronyms as
select
    papers.paper_id as paper_id,
    acronyms.short_form as short_form,
    acronyms.long_form as long_form,
    acronyms.char_start as char_start,
    acronyms.char_end as char_end
from core.acronyms
inner join core.papers on papers.doc_id = acronyms.doc_id
