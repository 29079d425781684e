-- The papers of the topic `$topic`.
select doc_id from core.found_topic_members where topic_id = $topic
union all
select doc_id from core.saved_topic_members where topic_id = $topic
