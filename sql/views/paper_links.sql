-- One row per document and URL in its abstract or comment, its source's field for code, or its PDF.
create view core.paper_links as
with stated as (
    select doc_id, url, kind, found_in, char_start, char_end
    from core.links
    union all by name
    select papers.doc_id, papers.code_url as url, 'code' as kind, 'field' as found_in
    from core.papers
    anti join core.links
        on links.doc_id = papers.doc_id and rtrim(links.url, '/') = rtrim(papers.code_url, '/')
    where papers.code_url is not null
),

printed as (
    select doc_id, unnest(links) as link from core.paper_pdfs
)

select doc_id, url, kind, found_in, char_start, char_end
from stated
union all by name
select printed.doc_id, printed.link.url as url, printed.link.kind as kind, 'body' as found_in
from printed
anti join stated
    on stated.doc_id = printed.doc_id and rtrim(stated.url, '/') = rtrim(printed.link.url, '/')
