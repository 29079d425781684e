-- The archived PDF of the document `$doc`, if it has one.
select pdfs.file_id, pdfs.record, pdfs.member, files.sha256, files.file_name
from core.paper_pdfs as pdfs
inner join core.files on files.file_id = pdfs.file_id
where pdfs.doc_id = $doc
