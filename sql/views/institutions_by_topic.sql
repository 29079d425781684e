-- One row per institution and topic. Rejected, withdrawn and pending papers are left out.
-- topic: The topic's name.
-- papers: The topic's papers with an author there.
-- percent: `papers` as a percentage of the topic's papers that give any affiliation.
create view institutions_by_topic as
with members as (
    select
        paper_topics.topic_id,
        paper_topics.topic,
        papers.paper_id,
        affiliations.institution,
        count(distinct papers.paper_id) over (partition by paper_topics.topic_id) as all_papers
    from core.dated_papers as papers
    inner join affiliations on affiliations.paper_id = papers.paper_id
    inner join paper_topics on paper_topics.paper_id = papers.paper_id
    where not papers.is_unpublished
)

select
    topic_id as topic_id,
    topic as topic,
    institution as institution,
    count(distinct paper_id) as papers,
    round(100 * count(distinct paper_id) / all_papers, 1) as percent
from members
group by topic_id, topic, institution, all_papers
