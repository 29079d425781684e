-- One row per rising or falling task, the clearest first.
select *, 'task' as type
from trending_tasks
