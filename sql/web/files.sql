-- One row per file, the latest first. An empty filter takes all.
select *, count(*) over () as total
from main.files
where contains(lower(file_name), lower($q))
    and $feed in ('', feed)
    and coalesce(list_contains($only::varchar[], file_id), true)
    and case $show
        when 'refused' then status in ('refused', 'held')
        when 'quarantined' then records_quarantined > 0
        when 'warned' then records_warned > 0
        else true
    end
order by arrived_on desc, arrival desc
limit $size offset $skipped
