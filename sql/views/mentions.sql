-- One row per paper and method or data set that its abstract names.
-- entity_id: The method or data set that is meant.
-- extractor_version: Fingerprint of the extractor's code version and models.
create view mentions as
select
    papers.paper_id as paper_id,
    meanings.entity_id as entity_id,
    mentions.name as name,
    mentions.long_form as long_form,
    mentions.type as type,
    mentions.role as role,
    mentions.char_start as char_start,
    mentions.char_end as char_end,
    mentions.confidence as confidence,
    mentions.is_corrected as is_corrected,
    documents.extractor_version as extractor_version
from core.accepted_mentions as mentions
inner join core.papers on papers.doc_id = mentions.doc_id
inner join core.documents on documents.doc_id = mentions.doc_id
inner join core.meanings
    on meanings.doc_id = mentions.doc_id
    and meanings.type = mentions.type
    and meanings.name = mentions.name
