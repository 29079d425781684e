-- One row per paper of the files `$files`, with what a briefing counts.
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
where papers.paper_id in (
    select memberships.paper_id
    from core.memberships
    inner join core.files on files.arrival = memberships.arrival
    where list_contains($files, files.file_id)
)
order by papers.paper_id
