-- A venue's name without the year that some sources end it with.
create macro core.series(venue) as regexp_replace(venue, '(\pL)[ _-]*(?:19|20)\d\d$', '\1')
