-- One row with what the search's filters offer.
select
    array(
        select venue
        from core.dated_papers
        where venue is not null
        group by venue
        order by count(*) desc, venue
        limit 200
    ) as venues,
    array(select [topic_id, name] from topics order by kind desc, name) as topics,
    array(
        select name from entities where type = 'dataset' order by papers desc, name limit 200
    ) as datasets,
    array(
        select distinct year(coalesce(published_on, make_date(year, 1, 1))) as published_in
        from core.dated_papers
        where published_in is not null
        order by published_in desc
    ) as years,
    exists (from core.passages) as has_full_texts
