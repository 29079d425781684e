-- One row with the tasks, topics, key phrases, near-duplicates and versions of the document `$doc`.
select
    array(
        select {
            task_id: task_id, name: task, found_by: found_by, confidence: confidence,
            char_start: char_start, char_end: char_end
        }
        from core.accepted_tasks
        where doc_id = $doc
        order by confidence desc, task
    ) as tasks,
    array(
        select { topic_id: topic_id, name: name }
        from core.topics
        where topic_id in (
            select topic_id from core.found_topic_members where doc_id = $doc
            union all
            select topic_id from core.saved_topic_members where doc_id = $doc
        )
        order by kind, name
    ) as topics,
    array(select phrase from core.key_phrases where doc_id = $doc order by rank) as phrases,
    array(
        select documents.paper_id
        from core.duplicates
        inner join core.documents
            on documents.doc_id = if(duplicates.doc_id = $doc, earlier_doc_id, duplicates.doc_id)
        where $doc in (duplicates.doc_id, duplicates.earlier_doc_id)
    ) as duplicates,
    array(
        select { paper_id: other_id, reason: reason }
        from same_work
        where paper_id in (select paper_id from core.papers where doc_id = $doc)
        order by other_id
    ) as versions,
    (select count(*) from core.unsure_items where doc_id = $doc) as to_review
