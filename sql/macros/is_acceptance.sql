-- Whether an outcome admits a paper to the main programme; null while there is no decision.
create macro core.is_acceptance(outcome) as
nullif(outcome, 'pending') in ('oral', 'spotlight', 'poster', 'accepted')
