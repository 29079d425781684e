-- One row per run and paper that it added or removed, and per field that it changed. `forget`
-- erases the values of the papers that its file had a part in.
create view changes as
select
    changes.run_id as run_id,
    changes.paper_id as paper_id,
    changes.change as change,
    changes.field as field,
    changes.before as "before",
    changes.after as "after"
from core.changes
