-- The papers whose code is `$code`.
select doc_id
from core.paper_verdicts
where coalesce(code_status, 'not_stated') = $code
