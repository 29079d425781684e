-- One row per incident, and per file that was refused, held, cut off or mostly quarantined.
-- A file's problem is over once a later file of its name has loaded in its feed. A mistyped
-- path is none, since no file stands behind it, and whoever typed it was told.
with judged as (
    select
        *,
        status = 'loaded' and coalesce(message like '%It is cut off%', false) as is_cut_off,
        status in ('refused', 'held') or is_cut_off or records_quarantined > records_loaded as is_bad
    from main.files
),

problems as (
    select
        incident_id as id,
        'incident' as kind,
        severity,
        format('{}: {}', feed, message) as message,
        is_open,
        feed,
        first_day as day
    from core.incidents

    union all

    select
        file_id as id,
        'file' as kind,
        'error' as severity,
        case
            when is_cut_off then format('{}: {} was loaded in part. {}', feed, file_name, message)
            when status = 'refused' then format('{}: {} was refused. {}', feed, file_name, message)
            when status = 'held' then format('{}: {} is held. {}', feed, file_name, message)
            else format(
                '{}: {} had {} of its {} records quarantined.',
                feed, file_name, records_quarantined, records_read
            )
        end as message,
        not exists (
            from judged as later
            where later.feed = judged.feed
                and later.file_name = judged.file_name
                and later.arrival > judged.arrival
                and later.status = 'loaded'
                and not later.is_bad
        ) as is_open,
        feed,
        arrived_on as day
    from judged
    where is_bad and (sha256 is not null or message not like 'There is no such file%')
)

select id, kind, severity, message, is_open, feed
from problems
order by day, id
