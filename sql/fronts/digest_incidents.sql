-- The feeds' incidents that reach into the digest's days.
select feed, first_day, message
from incidents
where last_day >= $since
order by first_day desc, feed, message
