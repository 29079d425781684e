-- One row per paper among `$papers`, which spaces separate, in their order, with what was extracted.
with listed as materialized (
    select papers.paper_id, papers.doc_id, given.place
    from unnest(string_split($papers, ' ')) with ordinality as given (paper_id, place)
    inner join core.papers on papers.paper_id = given.paper_id
),

names as (
    select
        doc_id,
        list(name order by char_start) filter (role = 'introduced') as introduces,
        list(name order by char_start) filter (type = 'method') as methods,
        list(name order by char_start) filter (type = 'dataset') as datasets
    from core.accepted_mentions
    where doc_id in (select doc_id from listed)
    group by doc_id
),

tasks as (
    select doc_id, list(task order by confidence desc, task) as tasks
    from core.accepted_tasks
    where doc_id in (select doc_id from listed)
    group by doc_id
),

results as (
    select
        doc_id,
        list(
            coalesce(method || ': ', '')
            || core.claim_in_words(value, unit, kind, direction, hedge, metric, dataset, baseline)
            order by char_start
        ) as claims
    from core.accepted_claims
    where doc_id in (select doc_id from listed)
    group by doc_id
)

select
    papers.* exclude (extractor_version),
    titles.name,
    titles.name_source,
    tasks.tasks,
    names.introduces,
    names.methods,
    names.datasets,
    results.claims
from listed
inner join papers on papers.paper_id = listed.paper_id
inner join core.shown_titles as titles on titles.doc_id = listed.doc_id
left join tasks on tasks.doc_id = listed.doc_id
left join names on names.doc_id = listed.doc_id
left join results on results.doc_id = listed.doc_id
order by listed.place
