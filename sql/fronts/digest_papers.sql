-- Up to `$most` new papers of each topic, the largest topic first. Papers that a venue took, that
-- have code or that state a result go first.
with new_papers as (
    select cards.*, papers.arxiv_id, papers.doi, papers.url, papers.standing, papers.is_unpublished
    from paper_cards as cards
    inner join core.dated_papers as papers on papers.paper_id = cards.paper_id
    where cards.first_seen >= $since
),

grouped as (
    select new_papers.*, coalesce(paper_topics.topic, 'Without an abstract') as topic, topic_id
    from new_papers
    left join paper_topics
        on paper_topics.paper_id = new_papers.paper_id
        and coalesce(paper_topics.topic_id = $topic_id, paper_topics.kind = 'found')
    where $topic_id is null or topic_id is not null
)

select *, count(*) over (partition by topic_id) as topic_papers, count(*) over () as all_papers
from grouped
qualify row_number() over (
    partition by topic_id
    order by
        (venue is not null and not is_unpublished)::int
        + (code_status is not distinct from 'available')::int
        + (best_claim is not null)::int desc,
        first_seen desc,
        paper_id
) <= $most
order by
    topic_papers desc,
    topic_id nulls last,
    first_seen desc,
    paper_id
