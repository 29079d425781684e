-- The size of the warehouse's file, in blocks of 256 KB.
select total_blocks, free_blocks
from pragma_database_size()
where database_name = current_database()
