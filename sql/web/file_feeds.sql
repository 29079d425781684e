-- One row per feed that has sent a file, even if only a refused one.
select distinct feed
from core.files
order by feed
