-- One row per topic: found in the corpus, or saved as a search in the settings.
-- papers: Papers in the topic.
-- is_refit_due: The corpus has grown fourfold since the topic was found, so counts over time are
-- skewed towards newer topics. `paperhouse topics --refit` finds them all afresh.
create view topics as
with sizes as (
    select topic_id, count(*) as papers
    from paper_topics
    group by topic_id
)

select
    topics.topic_id as topic_id,
    topics.kind as kind,
    topics.name as name,
    topics.key_phrases as key_phrases,
    coalesce(sizes.papers, 0) as papers,
    topics.fitted_on_papers as fitted_on_papers,
    coalesce(
        (select count(*) from core.found_topic_members) >= 4 * topics.fitted_on_papers, false
    ) as is_refit_due
from core.topics
left join sizes on sizes.topic_id = topics.topic_id
where topics.kind = 'saved' or sizes.papers > 0
