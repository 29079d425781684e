-- One row per topic, the largest first, with its papers per thousand in each month that has enough.
-- `change` is from the three months before the latest three to those; null with under six months.
with months as materialized (
    select period, all_papers, row_number() over (order by first_day desc) as age
    from periods
    where grain = 'month' and not has_too_little_data
),

members as (
    select doc_id, topic_id from core.found_topic_members
    union all
    select doc_id, topic_id from core.saved_topic_members
),

monthly as (
    select members.topic_id, months.period, months.age, months.all_papers, count(*) as papers
    from members
    inner join core.paper_periods on paper_periods.doc_id = members.doc_id and grain = 'month'
    inner join months on months.period = paper_periods.period
    group by all
),

rates as (
    select
        topic_id,
        map(list(period), list(round(1000 * papers / all_papers, 2))) as by_month,
        1000 * coalesce(sum(papers) filter (age <= 3), 0)
        / (select sum(all_papers) from months where age <= 3) as recent,
        1000 * coalesce(sum(papers) filter (age between 4 and 6), 0)
        / (select sum(all_papers) from months where age between 4 and 6 having count(*) = 3)
            as earlier
    from monthly
    group by topic_id
)

select
    topics.topic_id,
    topics.name,
    topics.kind,
    topics.papers,
    rates.by_month,
    rates.earlier,
    rates.recent,
    rates.recent - rates.earlier as change
from topics
left join rates on rates.topic_id = topics.topic_id
order by topics.papers desc, topics.topic_id
