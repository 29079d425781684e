-- One row per paper and name that it goes by, as in `core.papers_called`.
with titles as (
    select doc_id, lower(title) as title
    from core.papers
)

select doc_id, rtrim(title, '.') as name from titles
union all
select doc_id, split_part(title, ':', 1) as name from titles where contains(title, ':')
union all
select doc_id, lower(unnest(introduces)) as name from core.cards
