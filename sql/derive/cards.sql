-- One row per document, with what its card picks out.
with arrivals as (
    select papers.doc_id, files.file_name, min(files.arrived_on) as arrived_on
    from core.papers
    inner join core.memberships on memberships.paper_id = papers.paper_id
    inner join core.files on files.arrival = memberships.arrival
    group by papers.doc_id, files.file_name
),

origins as (
    select doc_id, list_sort(list({ day: arrived_on, name: file_name })) as files
    from arrivals
    group by doc_id
),

names as materialized (
    select
        doc_id,
        list_sort(list({ place: char_start, name: name, type: type, role: role })) as named
    from core.accepted_mentions
    where role = 'introduced' or (role = 'existing' and type = 'dataset')
    group by doc_id
),

-- Where the abstract introduces a name, else where its authors first offer or do something.
anchors as (
    select
        papers.doc_id,
        coalesce(
            [item.place for item in names.named if item.role = 'introduced'][1],
            core.first_place(
                papers.abstract,
                '\b(?:[Ww]e|paper|work) (?:propose|introduce|present|develop)'
            ),
            core.first_place(
                papers.abstract,
                '\b(?:[Ww]e|[Tt]his (?:\w+ )?(?:paper|work|study|article|survey)) '
            )
        ) as place
    from core.papers
    left join names on names.doc_id = papers.doc_id
),

contributions as (
    select
        sentences.doc_id,
        arg_min(
            sentences.position,
            sentences.position + 100000 * case
                when anchors.place between sentences.char_start and sentences.char_end - 1 then 0
                else list_position(['objective', 'method', 'result', 'background', 'other'], role)
            end
        ) as position
    from core.sentences
    inner join anchors on anchors.doc_id = sentences.doc_id
    group by sentences.doc_id
),

-- The claim about its own work that says most of where, what and against what.
best_claims as (
    select
        doc_id,
        char_start,
        core.claim_in_words(value, unit, kind, direction, hedge, metric, dataset, baseline)
        || if(is_own or method is null, '', ' by ' || method) as words
    from core.attributed_claims
    qualify row_number() over (
        partition by doc_id
        order by
            not is_own, dataset is null, metric is null, baseline is null and kind = 'gain',
            char_start, value
    ) = 1
)

select
    papers.doc_id,
    [item.name for item in origins.files] as files,
    coalesce([item.name for item in named if item.role = 'introduced'], []) as introduces,
    coalesce([item.name for item in named if item.role = 'existing'], []) as datasets,
    [item.name for item in named if item.type = 'method'][1] as method,
    [item.name for item in named if item.role = 'introduced' and item.type = 'dataset'][1]
        as dataset,
    contribution.char_start as contribution_start,
    contribution.char_end as contribution_end,
    best_claims.words as best_claim,
    evidence.char_start as evidence_start,
    evidence.char_end as evidence_end
from core.papers
left join origins on origins.doc_id = papers.doc_id
left join names on names.doc_id = papers.doc_id
left join contributions on contributions.doc_id = papers.doc_id
left join core.sentences as contribution
    on contribution.doc_id = papers.doc_id and contribution.position = contributions.position
left join best_claims on best_claims.doc_id = papers.doc_id
left join core.sentences as evidence
    on evidence.doc_id = papers.doc_id
    and best_claims.char_start >= evidence.char_start
    and best_claims.char_start < evidence.char_end
order by papers.doc_id
