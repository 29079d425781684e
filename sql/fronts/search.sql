-- The best matches of `$query` among the papers that pass the filters; a null filter passes all.
with found as materialized (
    select matches.paper_id, matches.score, matches.page, matches.passage
    from core.search_full_text($query, $encoded, $full_text) as matches
    inner join core.dated_papers as papers on papers.paper_id = matches.paper_id
    where matches.is_match
        and ($venue is null or lower(papers.venue) = lower($venue))
        and ($year is null or papers.year = $year)
        and (
            $topic_id is null
            or papers.paper_id in (select paper_id from paper_topics where topic_id = $topic_id)
        )
        and (
            not $with_code
            or papers.doc_id in (
                select doc_id from core.paper_verdicts where code_status = 'available'
            )
        )
    order by matches.score desc, matches.paper_id
    limit $most
)

select
    found.paper_id,
    round(found.score, 2) as score,
    cards.name,
    cards.venue,
    cards.year,
    cards.code_url,
    cards.outcome,
    cards.name_source,
    found.page,
    found.passage
from found
inner join paper_cards as cards on cards.paper_id = found.paper_id
order by found.score desc, found.paper_id
