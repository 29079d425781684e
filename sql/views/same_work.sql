-- One row per two papers that are versions of one work, both ways round. They stay two papers.
-- other_id: The id of the other version.
create view same_work as
with links as (
    select later.paper_id as later_id, earlier.paper_id as earlier_id, pairs.reason
    from core.same_work as pairs
    inner join core.papers as later on later.doc_id = pairs.doc_id
    inner join core.papers as earlier on earlier.doc_id = pairs.earlier_doc_id
)

select later_id as paper_id, earlier_id as other_id, reason as reason from links
union all
select earlier_id, later_id, reason from links
