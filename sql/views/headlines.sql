-- One row per document and type: the first method, and the first data set, that it introduces.
create view core.headlines as
select doc_id, type, first(name order by char_start, name) as name, min(char_start) as char_start
from core.accepted_mentions
where role = 'introduced'
group by doc_id, type
