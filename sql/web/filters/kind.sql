-- The papers whose main contribution is `$kind`.
select doc_id
from core.paper_verdicts
where kind = $kind
