-- One row: all that `paperhouse show` prints of the paper `$paper_id`.
select
    cards.*,
    papers.abstract,
    papers.authors,
    papers.arxiv_id,
    papers.doi,
    papers.url,
    coalesce(papers.outcome, papers.venue_status) as venue_status,
    (
        select list(name order by char_start, name)
        from mentions
        where paper_id = $paper_id and type = 'method' and role = 'existing'
    ) as methods,
    (
        select list(
            core.claim_in_words(value, unit, kind, direction, hedge, metric, dataset, baseline)
            order by char_start
        )
        from claims
        where paper_id = $paper_id
    ) as results,
    (
        select list(task order by confidence desc, task) from paper_tasks where paper_id = $paper_id
    ) as tasks,
    (
        select list(
            format('{:.10g}{} ', value, if(unit = 'percent', '%', ''))
            || format('{}on {}, page {}', coalesce(metric || ' ', ''), dataset, page)
            order by page, dataset, metric
        )
        from leaderboard
        where paper_id = $paper_id and source = 'table'
    ) as table_scores,
    (
        select list(topic order by kind, topic) from paper_topics where paper_id = $paper_id
    ) as topics,
    (
        select list_sort(list(if(paper_id_a = $paper_id, paper_id_b, paper_id_a)))
        from duplicates
        where $paper_id in (paper_id_a, paper_id_b)
    ) as duplicates,
    (
        select list(other_id || '  ' || reason order by other_id)
        from same_work
        where paper_id = $paper_id
    ) as versions
from paper_cards as cards
inner join papers on papers.paper_id = cards.paper_id
where cards.paper_id = $paper_id
