-- One row per paper whose comment names a venue or a stage of review.
create view paper_venues as
select
    papers.paper_id as paper_id,
    stated_venues.venue as venue,
    stated_venues.year as year,
    stated_venues.status as status,
    papers.comment as comment
from core.stated_venues
inner join core.papers on papers.doc_id = stated_venues.doc_id
