-- One row per accepted claim, with whether it is about the paper's own work.
create view core.attributed_claims as
select claims.*, quoted_claims.doc_id is null as is_own
from core.accepted_claims as claims
left join core.quoted_claims
    on quoted_claims.doc_id = claims.doc_id and quoted_claims.char_start = claims.char_start
