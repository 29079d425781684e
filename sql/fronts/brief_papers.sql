-- One row per paper among `$papers`, which spaces separate, with what a briefing counts.
select
    papers.paper_id,
    nullif(concat_ws(' ', papers.venue, papers.year), papers.year::varchar) as edition,
    cards.datasets,
    cards.best_claim is not null as has_result,
    verdicts.code_url is not null as has_code,
    papers.paper_id in (select paper_id from same_work) as has_version
from core.dated_papers as papers
inner join core.cards on cards.doc_id = papers.doc_id
left join core.paper_verdicts as verdicts on verdicts.doc_id = papers.doc_id
where papers.paper_id in (select unnest(string_split($papers, ' ')))
order by papers.paper_id
