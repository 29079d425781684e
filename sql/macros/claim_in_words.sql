-- A claim in short, such as `up to +4.2% accuracy on GSM8K over PPO`.
create macro core.claim_in_words(amount, unit, kind, direction, hedge, metric, dataset, baseline) as
concat_ws(
    ' ',
    nullif(hedge, 'on average'),
    concat(
        case
            when kind = 'gain' and unit != 'times'
                then case direction when 'up' then '+' when 'down' then '−' end
        end,
        regexp_replace(amount::varchar, '\.0$', ''),
        case unit when 'percent' then '%' when 'times' then '×' end
    ),
    case when unit = 'times' and direction = 'down' then 'lower' end,
    metric,
    'on ' || dataset,
    'over ' || baseline,
    case when hedge = 'on average' then hedge end
)
