-- One row per loaded record, in journal order, with what identifies it.
select arrival, position, arxiv_id, doi, openreview_id, text_key, text_length
from core.records
where status = 'loaded'
order by arrival, position
