-- Topics
-- What are the papers about?
--
-- `paper_topics` gives each paper's topic.
select topic_id, name, papers, key_phrases
from topics
order by papers desc, topic_id
