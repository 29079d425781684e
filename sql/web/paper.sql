-- The paper `$paper`.
select
    papers.*,
    (select abstract from core.abstracts where abstract_hash = papers.abstract_hash) as abstract,
    verdicts.kind,
    verdicts.code_status,
    verdicts.code_url
from core.dated_papers as papers
left join core.verdicts on verdicts.doc_id = papers.doc_id
where papers.paper_id = $paper
