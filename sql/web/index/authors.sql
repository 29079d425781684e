-- One row per paper and author, without case and accents.
select doc_id, core.as_phrase(unnest(authors)) as author
from core.papers
