-- One row with how much there is to explore.
select
    (select count(*) from core.papers) as papers,
    (select count(*) from core.paper_verdicts where code_status = 'available') as with_code,
    (select count(*) from core.entities where type = 'method') as methods,
    (select count(*) from core.entities where type = 'dataset') as datasets
