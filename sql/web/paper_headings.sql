-- One row per paper in `$papers`, in that order, with what a compact list shows of it.
with chosen as materialized (
    select doc_id, paper_id, authors, venue, year, published_on, standing
    from core.dated_papers
    where doc_id in (
        select doc_id from core.papers where paper_id in (select unnest($papers::varchar[]))
    )
)

select chosen.* exclude (doc_id), titles.name, titles.name_source
from chosen
inner join core.shown_titles as titles on titles.doc_id = chosen.doc_id
order by list_position($papers::varchar[], chosen.paper_id)
