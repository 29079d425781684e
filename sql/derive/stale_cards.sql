-- One row per document whose card is missing, or that a correction or a file may have changed.
with origins as (
    select
        memberships.paper_id,
        sum(hash(files.file_id, files.arrived_on) >> 24)::bigint as files_hash
    from core.memberships
    inner join core.files on files.arrival = memberships.arrival
    group by memberships.paper_id
)

select
    documents.doc_id,
    documents.paper_id,
    origins.files_hash,
    documents.doc_id in (select doc_id from core.corrected_documents) as is_corrected
from core.documents
left join origins on origins.paper_id = documents.paper_id
left join core.cards on cards.doc_id = documents.doc_id
where cards.doc_id is null
    or cards.files_hash is distinct from origins.files_hash
    or cards.has_corrections
    or is_corrected
order by documents.doc_id
