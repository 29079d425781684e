-- One row per pair of documents that share a bucket, the later of them being wanted.
with shared as (
    select bucket
    from core.buckets
    where bucket in (select bucket from core.buckets semi join core.wanted using (doc_id))
    group by bucket
    having count(*) > 1
),

members as materialized (
    select bucket, doc_id, row_number() over (partition by bucket order by doc_id) as place
    from core.buckets
    semi join shared using (bucket)
)

select distinct later.doc_id, earlier.doc_id as earlier_doc_id
from members as later
inner join members as earlier on earlier.bucket = later.bucket
where later.doc_id in (select doc_id from core.wanted)
    and earlier.doc_id < later.doc_id
    -- Boilerplate that thousands of papers share must not make millions of pairs.
    and earlier.place <= $most_partners
