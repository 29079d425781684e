-- A date's period, written like the example: 2026, 2026-Q1, 2026-03 or 2026-03-18.
create macro core.period_like(example, dated_on, dated_in_year) as
case
    when length(example) = 4 then dated_in_year::varchar
    when contains(example, 'Q') then year(dated_on) || '-Q' || quarter(dated_on)
    else left(dated_on::varchar, length(example))
end
