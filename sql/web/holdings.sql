-- One row with how much there is to explore, and the tasks with the most papers of their own.
select
    (select count(*) from core.papers) as papers,
    (select count(*) from core.paper_verdicts where code_status = 'available') as with_code,
    (select count(*) from core.entities where type = 'method') as methods,
    (select count(*) from core.entities where type = 'dataset') as datasets,
    array(
        select { task_id: task_id, name: name, papers: papers_with_subtasks }
        from (from tasks where papers > 0 order by papers desc, name limit $most)
        order by papers_with_subtasks desc, name
    ) as tasks
