-- One row per paper and URL in its abstract or comment, its source's field for code, or its PDF.
-- kind: `code`, `data`, `model`, `project`, `anonymous` (a review copy) or `other`.
-- found_in: `abstract`, `comment`, `field` or `body`. A body also links to other people's work.
-- url: The address.
-- char_start: Where it starts in `papers.abstract`; null elsewhere.
-- char_end: Where it ends, excluded; null elsewhere.
create view links as
select
    papers.paper_id as paper_id,
    links.url as url,
    links.kind as kind,
    links.found_in as found_in,
    links.char_start as char_start,
    links.char_end as char_end
from core.paper_links as links
inner join core.papers on papers.doc_id = links.doc_id
