-- One row per paper, existing method or data set, and way in which the paper's work relates to it.
-- parent: The existing method or data set.
-- relation: `variant` if the new name holds the parent's or the abstract calls it a variant or an
-- extension; `builds_on` if it is the base or a part; `compared_with` if it is a baseline.
-- name: What the paper introduces; null if it gives its work no name.
-- evidence: The sentence that says so; null if only the name does.
-- parent_id: Entity id of the parent.
-- entity_id: Entity id of what the paper introduces.
create view lineage as
select
    parents.name as parent,
    relations.relation as relation,
    children.name as name,
    papers.paper_id as paper_id,
    abstracts.abstract[sentences.char_start + 1:sentences.char_end] as evidence,
    relations.parent_id as parent_id,
    relations.entity_id as entity_id
from core.relations
inner join core.entities as parents on parents.entity_id = relations.parent_id
inner join core.papers on papers.doc_id = relations.doc_id
left join core.entities as children on children.entity_id = relations.entity_id
left join core.sentences
    on sentences.doc_id = relations.doc_id and sentences.position = relations.position
inner join core.abstracts_or_none as abstracts
    on abstracts.abstract_hash = coalesce(papers.abstract_hash, 0)
