-- The papers of `$cohort`, such as 'ICLR 2018 rejected'.
select doc_id
from core.cohort($cohort)
