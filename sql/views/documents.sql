-- One row per paper: the number of its text, and the extractor that read it.
create view core.documents as
select
    doc_id,
    paper_id,
    (select min(fingerprint) from core.provenance where input = 'extractor') as extractor_version
from core.papers
