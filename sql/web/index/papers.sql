-- One row per paper, the newest first and the undated last.
select doc_id, paper_id, coalesce(published_on, make_date(year, 1, 1)) as dated_on, first_seen
from core.dated_papers
order by dated_on desc, first_seen desc, paper_id
