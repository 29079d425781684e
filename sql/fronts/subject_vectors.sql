-- The vector of each of the list `$texts`.
select listed.place, core.query_vector(listed.words) as vector
from unnest($texts::varchar[]) with ordinality as listed (words, place)
order by listed.place
