-- The paper that each of the list `$written` names, with its place in the list.
select listed.place, named.paper_id
from unnest($written::varchar[]) with ordinality as listed (reference, place)
cross join lateral papers_named(listed.reference) as named
order by listed.place, named.paper_id
