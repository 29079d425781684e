-- One row per distinct abstract of the paper `$paper`.
select revision, abstract, file_id, file_name, arrived_on
from revisions
where paper_id = $paper
order by revision
