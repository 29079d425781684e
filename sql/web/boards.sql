-- One row per board, the largest first, with its first place. An empty filter takes all.
with boards as (
    select
        board_id,
        any_value(task) as task,
        any_value(task_id) as task_id,
        any_value(dataset) as dataset,
        any_value(dataset_id) as dataset_id,
        any_value(metric) as metric,
        any_value(is_lower_better) as is_lower_better,
        count(place) as papers,
        unnest(arg_min({ value: value, unit: unit, method: method }, (place, doc_id)))
    from core.scores
    group by board_id
    having $dataset = '' or bool_or($dataset in (dataset_id, named_dataset_id))
)

select boards.*, count(*) over () as total
from boards
left join core.taxonomy on taxonomy.task_id = boards.task_id
where ($task = '' or $task = boards.task_id or list_contains(taxonomy.ancestors, $task))
    and list_has_all(
        [word for word in $words::varchar[] if contains(
            regexp_replace(lower(concat(task, dataset, metric)), '[^\pL\pN]', '', 'g'), word
        )],
        $words::varchar[]
    )
order by papers desc, board_id
limit $size offset $skipped
