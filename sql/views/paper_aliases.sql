-- One row per retired paper id.
-- paper_id: The id that the paper has now.
create view paper_aliases as
select
    paper_aliases.alias_id as alias_id,
    paper_aliases.paper_id as paper_id
from core.paper_aliases
