-- One row per rising or falling method or data set, the clearest first.
select *
from trending_entities
