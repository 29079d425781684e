-- One row per pair of papers with near-identical text. They are listed, never merged.
-- paper_id_a: The lower of the two paper ids.
-- paper_id_b: The higher of the two paper ids.
create view duplicates as
select
    least(earlier.paper_id, later.paper_id) as paper_id_a,
    greatest(earlier.paper_id, later.paper_id) as paper_id_b,
    pairs.similarity as similarity,
    pairs.has_same_title as has_same_title
from core.duplicates as pairs
inner join core.documents as later on later.doc_id = pairs.doc_id
inner join core.documents as earlier on earlier.doc_id = pairs.earlier_doc_id
