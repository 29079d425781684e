-- One row per distinct abstract of a paper that has had several. Case, spacing, mark-up,
-- copyright lines, boilerplate and a PDF's copy make no revision.
-- revision: Its place among the paper's abstracts, from 1.
-- abstract: The abstract of that revision.
-- file_id: The file that first brought it.
-- is_current: Whether it is the text of `papers.abstract`.
create view revisions as
with ranked as (
    select
        memberships.paper_id,
        coalesce(records.body_key, records.text_key) as text_key,
        records.abstract_hash = papers.abstract_hash as is_chosen,
        records.abstract_hash,
        records.version,
        records.file_id,
        files.file_name,
        files.arrived_on,
        row_number() over (
            partition by memberships.paper_id
            order by coalesce(records.version, 1), files.arrived_on, records.arrival, records.position
        ) as place
    from core.records
    inner join core.memberships
        on memberships.arrival = records.arrival and memberships.position = records.position
    inner join core.files on files.file_id = records.file_id
    inner join core.papers on papers.paper_id = memberships.paper_id
    where records.abstract_hash is not null and not memberships.has_boilerplate
        and (records.is_from_pdf is null or records.abstract_hash = papers.abstract_hash)
),

firsts as (
    select
        *,
        bool_or(is_chosen) over (partition by paper_id, text_key) as is_current,
        min(text_key) over (partition by paper_id)
        < max(text_key) over (partition by paper_id) as is_revised
    from ranked
    qualify place = min(place) over (partition by paper_id, text_key)
)

select
    firsts.paper_id as paper_id,
    row_number() over (partition by firsts.paper_id order by firsts.place) as revision,
    abstracts.abstract as abstract,
    firsts.version as version,
    firsts.file_id as file_id,
    firsts.file_name as file_name,
    firsts.arrived_on as arrived_on,
    firsts.is_current as is_current
from firsts
inner join core.abstracts on abstracts.abstract_hash = firsts.abstract_hash
where firsts.is_revised
