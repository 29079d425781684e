-- Emerging terms
-- Which key phrases rose from 2025 to 2026, whatever categories the feed gained?
select term, lift, lift_low, lift_high, papers, note
from emerging_terms(2025, 2026)
limit 20
