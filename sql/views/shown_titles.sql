-- One row per document, with the title that it is shown and exported under, and where that is from.
create view core.shown_titles as
with twins as (
    select links.doc_id, arg_max(papers.title, papers.doc_id) as title
    from (
        select doc_id, earlier_doc_id as other_doc_id from core.same_work
        union all
        select earlier_doc_id, doc_id from core.same_work
    ) as links
    inner join core.papers on papers.doc_id = links.other_doc_id
    where papers.title is not null
    group by links.doc_id
)

select
    papers.doc_id as doc_id,
    papers.paper_id as paper_id,
    coalesce(papers.title, twins.title, cards.introduces[1], stand_ins.phrase) as name,
    case
        when papers.title is not null then 'title'
        when twins.title is not null then 'other version'
        when cards.introduces[1] is not null then 'introduced name'
        else 'text'
    end as name_source
from core.papers
left join twins on twins.doc_id = papers.doc_id
left join core.cards on cards.doc_id = papers.doc_id
left join core.stand_in_titles as stand_ins on stand_ins.doc_id = papers.doc_id
