-- One row per rising or falling term, the clearest first.
select *, term as name, 'term' as type, null as caveat
from trending_terms
