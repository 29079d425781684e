-- One row per author, among the first twelve, of a paper that coins a name.
select doc_id, unnest(authors[:12]) as author, generate_subscripts(authors[:12], 1) as position
from core.papers
where doc_id in (select doc_id from core.accepted_mentions where role != 'existing')
