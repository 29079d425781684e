-- One row per link in the document `$doc`.
select 'link' as what, url, kind, char_start, char_end
from core.paper_links
where doc_id = $doc
order by char_start, url
