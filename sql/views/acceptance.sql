-- One row per edition of a venue that has decisions, with counts of the papers that were loaded.
-- submitted: Its papers with any outcome, also `withdrawn` and `pending`.
-- accepted: Papers accepted to the main programme.
-- rate: `accepted` as a share of `submitted`; null unless some are accepted and some rejected.
-- orals: Accepted papers that are orals.
-- spotlights: Accepted papers that are spotlights.
-- elsewhere: Papers sent on to its findings or workshops.
-- rejected: Papers rejected, with or without review.
-- withdrawn: Papers that their authors withdrew.
-- pending: Papers that wait for a decision.
-- rate_of_decided: The rate without withdrawn and pending papers.
-- caveat: Why there is no rate, or why to distrust it.
create view acceptance as
with counted as (
    select
        mode(venue order by venue) as venue,
        year,
        count(*) as submitted,
        count(*) filter (core.is_acceptance(outcome)) as accepted,
        count(*) filter (outcome = 'oral') as orals,
        count(*) filter (outcome = 'spotlight') as spotlights,
        count(*) filter (outcome in ('findings', 'workshop')) as elsewhere,
        count(*) filter (outcome = 'rejected') as rejected,
        count(*) filter (outcome = 'withdrawn') as withdrawn,
        count(*) filter (outcome = 'pending') as pending,
        accepted > 0 and rejected > 0 as has_both
    from core.submissions
    group by lower(submissions.venue), year
)

select
    venue as venue,
    year as year,
    submitted as submitted,
    accepted as accepted,
    case when has_both then accepted / submitted end as rate,
    orals as orals,
    spotlights as spotlights,
    elsewhere as elsewhere,
    rejected as rejected,
    withdrawn as withdrawn,
    pending as pending,
    case when has_both then accepted / (submitted - withdrawn - pending) end as rate_of_decided,
    case
        when accepted = 0 then 'no accepted papers are loaded'
        when rejected = 0 then 'no rejected papers are loaded'
        -- Some venues publish a rejected paper only if its authors agree.
        when accepted > 3 * rejected then 'few rejected papers are loaded, so it may be too high'
    end as caveat
from counted
