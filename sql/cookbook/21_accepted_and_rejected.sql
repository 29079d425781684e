-- Accepted and rejected
-- Which terms set an edition's accepted papers apart from its rejected ones?
--
-- `entity_lift` takes the same sides. It needs a list with rejected papers, and says so if there is
-- none. [conferences.md](conferences.md) has queries for acceptance rates and institutions.
select term, trend, lift, lift_low, lift_high, papers, baseline_papers, note
from term_lift('ICLR 2018 rejected', 'ICLR 2018 accepted')
limit 20
