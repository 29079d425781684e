-- Count the loaded records of some files: totals, missing fields and primary categories.
with loaded as (
    select *, categories[1] as category
    from core.records
    where status = 'loaded'
),

totals as (
    select
        file_id,
        count(*) as loaded,
        count(category) as categorised,
        count(abstract_hash) as abstracts,
        coalesce(sum(text_length) filter (abstract_hash is not null), 0)::bigint as characters,
        least(count(distinct abstract_hash), $sample_size) as sampled
    from loaded
    group by file_id
),

missing as (
    select
        file_id,
        count(*) filter (title is null) as title,
        count(*) filter (abstract_hash is null) as abstract,
        count(*) filter (authors[1] is null) as authors,
        count(*) filter (category is null) as category,
        count(*) filter (venue is null) as venue,
        count(*) filter (year is null and published_on is null) as date,
        count(*) filter (coalesce(doi, arxiv_id, openreview_id) is null) as identifier
    from loaded
    group by file_id
)

select file_id, 'total' as kind, label, tally
from (unpivot totals on * exclude (file_id) into name label value tally)

union all

select file_id, 'missing' as kind, label, tally
from (unpivot missing on * exclude (file_id) into name label value tally)

union all

-- Some sources have thousands of categories, and the rare ones cannot move the mix.
select file_id, 'category' as kind, category as label, count(*) as tally
from loaded
where category is not null
group by file_id, category
qualify row_number() over (partition by file_id order by count(*) desc, category) <= 10
