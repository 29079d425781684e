-- One row per paper and author.
-- position: Place in the list of authors, from 1.
-- author: The name as the source writes it.
create view authors as
select
    papers.paper_id as paper_id,
    generate_subscripts(papers.authors, 1) as position,
    unnest(papers.authors) as author
from core.papers
