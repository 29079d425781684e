-- One row per paper and key phrase: up to ten, from its own title and abstract.
create view key_phrases as
select
    documents.paper_id as paper_id,
    phrases.rank as rank,
    phrases.phrase as phrase
from core.key_phrases as phrases
inner join core.documents on documents.doc_id = phrases.doc_id
