-- One row per paper, with a date of publication wherever its source or its arXiv id gives one.
create view core.dated_papers as
with dated as (
    select
        * replace (
            coalesce(
                published_on,
                try_strptime(regexp_extract(arxiv_id, '(?:^|/)(\d{4})', 1), '%y%m')::date
            ) as published_on
        )
    from core.papers
)

select * replace (coalesce(year, year(published_on)::integer) as year)
from dated
