-- The existing methods and data sets that the most new papers name, eight of each.
select entities.type, entities.name, count(distinct mentions.paper_id) as papers
from mentions
inner join entities on entities.entity_id = mentions.entity_id
inner join core.papers on papers.paper_id = mentions.paper_id
where mentions.role = 'existing'
    and papers.first_seen >= $since
    and (
        $topic_id is null
        or papers.paper_id in (select paper_id from paper_topics where topic_id = $topic_id)
    )
group by entities.entity_id, entities.type, entities.name
having count(distinct mentions.paper_id) > 1
qualify row_number() over (
    partition by entities.type order by count(distinct mentions.paper_id) desc, entities.name
) <= 8
order by papers desc, entities.name
