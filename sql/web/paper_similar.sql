-- The papers most like `$paper`.
select paper_id
from similar_papers($paper)
limit 5
