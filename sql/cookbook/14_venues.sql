-- Venues
-- Where were the preprints accepted or submitted, by their comments?
select venue, year, status, count(*) as papers
from paper_venues
where venue is not null
group by venue, year, status
order by papers desc, venue, year, status
limit 20
