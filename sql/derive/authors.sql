-- One row per author of a paper that coins a name.
select doc_id, unnest(authors) as author, generate_subscripts(authors, 1) = 1 as is_first
from core.papers
where doc_id in (select doc_id from core.accepted_mentions where role != 'existing')
