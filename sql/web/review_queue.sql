-- One row per item that waits for a review, in no order.
select
    papers.paper_id,
    unsure.what,
    concat_ws('-', papers.paper_id, unsure.what, unsure.place) as item,
    coalesce(unsure.confidence, 0)::double as confidence,
    unsure.caveat
from core.unsure_items as unsure
inner join core.papers on papers.doc_id = unsure.doc_id
