-- One row per new document that has a comment.
select doc_id, comment
from core.papers
where doc_id >= getvariable('first_new_doc') and comment is not null
