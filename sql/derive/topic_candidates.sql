-- One row per paper with an abstract, and its found topic if it has one yet.
select papers.doc_id, papers.paper_id, members.topic_id
from core.papers
left join core.found_topic_members as members using (doc_id)
where papers.abstract_hash is not null
order by papers.paper_id
