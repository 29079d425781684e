-- The paper of the document `$doc`.
select * exclude (code_url), concat_ws(' ', core.series(venue), year) as edition
from core.dated_papers
where doc_id = $doc
