-- One row per topic, task, method, data set or institution that is among the commonest in the main
-- programme of `$edition`. `accepted` and `submitted` count only the papers with a decision.
with members as materialized (
    select doc_id, bool_or(is_main) as is_main, bool_or(not is_main) as is_submitted
    from (
        select doc_id, true as is_main from core.cohort($edition || ' accepted')
        union all
        select doc_id, false from core.cohort($edition || ' submitted')
    )
    group by doc_id
),

features as (
    select doc_id, 'topic' as facet, topic_id as key, name
    from core.found_topic_members
    inner join core.topics using (topic_id)
    union all
    select doc_id, 'task', task_id, name
    from (from core.task_members where doc_id in (select doc_id from members))
    inner join tasks using (task_id)
    union all
    select doc_id, type, entity_id, name
    from (from core.uses where doc_id in (select doc_id from members))
    inner join core.entities using (entity_id)
    union all
    select distinct doc_id, 'institution', institution, institution
    from affiliations
    inner join core.papers using (paper_id)
    where institution is not null
    union all
    select doc_id, 'code', code_status, code_status
    from core.paper_verdicts
    where code_status = 'available'
)

select
    facet,
    key,
    name,
    count(*) filter (is_main) as papers,
    count(*) filter (is_main and is_submitted) as accepted,
    count(*) filter (is_submitted) as submitted
from features
inner join members using (doc_id)
group by facet, key, name
having papers > 0
qualify row_number() over (partition by facet order by papers desc, name, key) <= 12
order by facet, papers desc, name, key
