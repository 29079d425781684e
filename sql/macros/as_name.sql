-- A query as it is compared with names and titles.
create macro core.as_name(written) as lower(trim(regexp_replace(written, '\s+', ' ', 'g'), ' ."“”'))
