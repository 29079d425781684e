-- One row per new paper, of `$topic_id` if that is given, in an order that takes turns among the
-- topics, the largest first. Within a topic, typical papers that have a venue, code or a result lead.
with new_papers as (
    select
        papers.paper_id,
        members.topic_id,
        coalesce(members.closeness, 0) + 0.1 * (
            (papers.venue is not null and not papers.is_unpublished)::int
            + (verdicts.code_status is not distinct from 'available')::int
            + (cards.best_claim is not null)::int
        ) as merit
    from core.dated_papers as papers
    left join core.found_topic_members as members on members.doc_id = papers.doc_id
    left join core.paper_verdicts as verdicts on verdicts.doc_id = papers.doc_id
    left join core.cards on cards.doc_id = papers.doc_id
    where papers.first_seen >= $since
        and (
            $topic_id is null
            or papers.paper_id in (select paper_id from paper_topics where topic_id = $topic_id)
        )
)

select new_papers.paper_id, topics.name as topic
from new_papers
left join core.topics on topics.topic_id = new_papers.topic_id
order by
    row_number() over (partition by new_papers.topic_id order by merit desc, paper_id),
    count(*) over (partition by new_papers.topic_id) desc,
    new_papers.topic_id
