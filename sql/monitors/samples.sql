-- A few abstracts of each file just read. Their hashes choose them, so every run chooses alike.
with distinct_abstracts as (
    select distinct file_id, abstract_hash
    from core.records
    where status = 'loaded'
        and abstract_hash is not null
        and file_id in (select file_id from wanted)
),

sampled as (
    select file_id, abstract_hash
    from distinct_abstracts
    qualify
        row_number() over (partition by file_id order by abstract_hash)
        <= getvariable('sample_size')
)

select sampled.file_id, abstracts.abstract
from sampled
inner join core.abstracts using (abstract_hash)
