-- One row per paper, with what a reader wants to know first.
-- name: Its title, else what it introduces, else its opening words.
-- contribution: The sentence that says what the paper offers.
-- introduces: The methods and data sets that it introduces.
-- datasets: The existing data sets that it names.
-- best_claim: Its most fully stated result, in short.
-- best_claim_evidence: The sentence that states that result.
-- files: Names of the files that it came from, the earliest first.
-- kind: Main contribution: `method`, `resource`, `theory`, `analysis`, `position` or `survey`.
create view paper_cards as
with names as (
    select
        doc_id,
        list(name order by char_start, name) filter (role = 'introduced') as introduces,
        list(name order by char_start, name) filter (role = 'existing' and type = 'dataset')
            as datasets,
        min(char_start) filter (role = 'introduced') as introduced_at
    from core.accepted_mentions
    group by doc_id
),

contributions as (
    select
        sentences.doc_id,
        arg_min(
            { start: sentences.char_start, stop: sentences.char_end },
            (
                coalesce(names.introduced_at not between char_start and char_end - 1, true),
                list_position(['objective', 'method', 'result', 'background', 'other'], role),
                position
            )
        ) as span
    from core.sentences
    left join names on names.doc_id = sentences.doc_id
    group by sentences.doc_id
),

best_claims as (
    select
        doc_id,
        arg_min(
            {
                char_start: char_start,
                summary: core.claim_in_words(value, unit, kind, direction, hedge, metric, dataset, baseline)
            },
            (dataset is null, metric is null, baseline is null and kind = 'gain', char_start, value)
        ) as claim
    from core.accepted_claims
    group by doc_id
),

origins as (
    select paper_id, list(file_name order by arrived_on, file_name) as files
    from (
        select memberships.paper_id, files.file_name, min(files.arrived_on) as arrived_on
        from core.memberships
        inner join core.files on files.arrival = memberships.arrival
        group by memberships.paper_id, files.file_name
    )
    group by paper_id
)

select
    papers.paper_id as paper_id,
    coalesce(
        papers.title,
        names.introduces[1],
        regexp_replace(abstracts.abstract, '(?s)^((?:\S+\s+){9}\S+)\s.*', '\1 …')[:200]
    ) as name,
    abstracts.abstract[contributions.span.start + 1:contributions.span.stop] as contribution,
    coalesce(names.introduces, []) as introduces,
    coalesce(names.datasets, []) as datasets,
    best_claims.claim.summary as best_claim,
    abstracts.abstract[evidence.char_start + 1:evidence.char_end] as best_claim_evidence,
    verdicts.code_status as code_status,
    verdicts.code_url as code_url,
    origins.files as files,
    verdicts.kind as kind,
    papers.venue as venue,
    papers.year as year,
    papers.first_seen as first_seen
from core.dated_papers as papers
left join core.abstracts on abstracts.abstract_hash = papers.abstract_hash
left join core.verdicts on verdicts.doc_id = papers.doc_id
left join names on names.doc_id = papers.doc_id
left join contributions on contributions.doc_id = papers.doc_id
left join best_claims on best_claims.doc_id = papers.doc_id
left join core.sentences as evidence
    on evidence.doc_id = papers.doc_id
    and best_claims.claim.char_start >= evidence.char_start
    and best_claims.claim.char_start < evidence.char_end
left join origins on origins.paper_id = papers.paper_id
