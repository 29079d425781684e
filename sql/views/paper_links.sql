-- One row per document and URL in its abstract or comment, or in its source's field for code.
create view core.paper_links as
select doc_id, url, kind, found_in, char_start, char_end
from core.links
union all by name
select papers.doc_id, papers.code_url as url, 'code' as kind, 'field' as found_in
from core.papers
anti join core.links
    on links.doc_id = papers.doc_id and rtrim(links.url, '/') = rtrim(papers.code_url, '/')
where papers.code_url is not null
