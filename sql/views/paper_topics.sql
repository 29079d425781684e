-- One row per paper and topic. Every paper with an abstract has exactly one topic of kind `found`,
-- and one of kind `saved` for each saved search that it matches.
-- topic: The topic's name.
create view paper_topics as
with members as (
    select doc_id, topic_id, closeness from core.found_topic_members
    union all
    select doc_id, topic_id, null as closeness from core.saved_topic_members
)

select
    documents.paper_id as paper_id,
    topics.topic_id as topic_id,
    topics.name as topic,
    topics.kind as kind,
    members.closeness as closeness
from members
inner join core.documents on documents.doc_id = members.doc_id
inner join core.topics on topics.topic_id = members.topic_id
