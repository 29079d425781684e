-- One row per paper that matches, the best first. An empty filter takes all.
with scores as (
    select paper_id, score
    from search_papers($q)
    where $q != ''
)

select papers.paper_id, count(*) over () as total
from core.dated_papers as papers
left join scores on scores.paper_id = papers.paper_id
left join core.paper_verdicts as verdicts on verdicts.doc_id = papers.doc_id
where ($q = '' or scores.score is not null or lower($q) in (papers.paper_id, arxiv_id, doi))
    and $venue in ('', papers.venue)
    and $kind in ('', verdicts.kind)
    and $code in ('', verdicts.code_status)
    and ($period = '' or papers.doc_id in (select doc_id from core.cohort($period)))
    and ($topic = '' or papers.doc_id in (
        select doc_id from core.found_topic_members where topic_id = $topic
        union all
        select doc_id from core.saved_topic_members where topic_id = $topic
    ))
    and ($entity = '' or papers.doc_id in (select doc_id from core.uses where entity_id = $entity))
    and ($dataset = '' or papers.doc_id in (
        select doc_id
        from core.uses
        where entity_id in (
            select entity_id
            from core.meanings
            where type = 'dataset'
                and translate(lower(name), '-_ ', '') = translate(lower($dataset), '-_ ', '')
        )
    ))
order by
    -- A paper that was asked for by its id has no score, and comes first.
    if($sort = '', coalesce(scores.score, 'infinity'), 0) desc,
    if($sort = 'oldest', -1, 1)
    * epoch(coalesce(papers.published_on, make_date(papers.year, 1, 1))) desc,
    if($sort = 'oldest', -1, 1) * epoch(papers.first_seen) desc,
    papers.paper_id
limit $size offset $skipped
