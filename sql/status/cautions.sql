-- One row per feed that has fallen silent by `$today`, and per feed with records in quarantine.
-- Files in `$repaired` do not count, and those in `$reported` are problems already. An id holds
-- until there is news.
with gaps as (
    select feed, arrived_on - lag(arrived_on) over (partition by feed order by arrived_on) as days
    from (select distinct feed, arrived_on from core.files)
),

-- An outage is no usual gap.
usual as (
    select feed, quantile_disc(days, 0.9) as longest_gap
    from gaps
    group by feed
),

quarantines as (
    select
        feed,
        sum(records_quarantined) as records,
        count(*) as files,
        arg_max(concat(file_id, records_quarantined), arrival)
            filter (not list_contains($reported::varchar[], file_id)) as latest,
        arg_max(file_name, arrival) as latest_name
    from main.files
    where records_quarantined > 0 and not list_contains($repaired::varchar[], file_id)
    group by feed
)

select
    'silence-' || sha256(concat(feed, last_arrived_on))[:12] as id,
    'silence' as kind,
    format(
        '{}: No file has come for {:,} days, since {}, though one used to come {}.',
        feed, $today::date - last_arrived_on, last_arrived_on::varchar, rhythm
    ) as message,
    feed
from core.feeds
inner join usual using (feed)
-- A weekend is no silence, and the day of grace is for a file that comes the morning after its date.
where rhythm is not null
    and not is_declared
    and $today::date - last_arrived_on > greatest(longest_gap, if(rhythm = 'every day', 1, 3)) + 1

union all

select
    'quarantine-' || sha256(latest)[:12],
    'quarantine',
    format(
        '{}: {:,} {} in quarantine, from {}{}.',
        feed,
        records::bigint,
        if(records = 1, 'record is', 'records are'),
        if(files = 1, '', format('{:,} files, most recently ', files)),
        latest_name
    ),
    feed
from quarantines
where latest is not null

order by kind desc, feed
