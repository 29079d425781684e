-- One row per paper and URL in its abstract or comment.
create view links as
select
    papers.paper_id as paper_id,
    links.url as url,
    links.kind as kind,
    links.found_in as found_in,
    links.char_start as char_start,
    links.char_end as char_end
from core.links
inner join core.papers on papers.doc_id = links.doc_id
