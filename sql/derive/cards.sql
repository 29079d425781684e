-- Make the cards that are missing, or that a correction or a file has changed.
create or replace temporary table origins as
with named as (
    select memberships.paper_id, files.file_name, min(files.arrived_on) as arrived_on
    from core.memberships
    inner join core.files on files.arrival = memberships.arrival
    group by memberships.paper_id, files.file_name
),

gathered as (
    select paper_id, list({ day: arrived_on, name: file_name }) as arrivals
    from named
    group by paper_id
)

select documents.doc_id, [item.name for item in list_sort(gathered.arrivals)] as files
from core.documents
left join gathered on gathered.paper_id = documents.paper_id;

delete from core.cards
using origins
where origins.doc_id = cards.doc_id
    and (
        cards.files is distinct from origins.files
        or cards.has_corrections
        or cards.doc_id in (select doc_id from core.corrected_documents)
    );

insert into core.cards by name
with wanted as materialized (
    select * from origins anti join core.cards using (doc_id)
),

names as (
    select
        doc_id,
        list_sort(list({ place: char_start, name: name, type: type }) filter (role = 'introduced')) as introduced,
        list_sort(list({ place: char_start, name: name }) filter (role = 'existing' and type = 'dataset')) as used
    from core.accepted_mentions
    semi join wanted using (doc_id)
    group by doc_id
),

-- The sentence that introduces a name, else the first in which the authors offer something, else
-- the first objective.
contributions as (
    select
        sentences.doc_id,
        min({
            introduces_nothing: coalesce(names.introduced[1].place not between char_start and char_end - 1, true),
            offers_nothing: not regexp_matches(
                abstracts.abstract[char_start + 1:char_end],
                '\b(?:[Ww]e|[Tt]his (?:\w+ )?(?:paper|work|study|article|survey))\b'
            ),
            role: list_position(['objective', 'method', 'result', 'background', 'other'], role),
            start: char_start,
            stop: char_end
        }) as chosen
    from core.sentences
    semi join wanted using (doc_id)
    inner join core.papers on papers.doc_id = sentences.doc_id
    inner join core.abstracts on abstracts.abstract_hash = papers.abstract_hash
    left join names on names.doc_id = sentences.doc_id
    group by sentences.doc_id
),

-- The claim about its own work that says most of where, what and against what.
best_claims as (
    select
        doc_id,
        min({
            lacks: [not is_own, dataset is null, metric is null, baseline is null and kind = 'gain'],
            place: char_start,
            words: core.claim_in_words(value, unit, kind, direction, hedge, metric, dataset, baseline)
                || if(is_own or method is null, '', ' by ' || method),
            start: sentence_start,
            stop: sentence_end
        }) as chosen
    from core.attributed_claims
    semi join wanted using (doc_id)
    group by doc_id
)

select
    wanted.doc_id,
    wanted.files,
    coalesce([item.name for item in names.introduced], []) as introduces,
    coalesce([item.name for item in names.used], []) as datasets,
    [item.name for item in names.introduced if item.type = 'method'][1] as method,
    [item.name for item in names.introduced if item.type = 'dataset'][1] as dataset,
    contributions.chosen.start as contribution_start,
    contributions.chosen.stop as contribution_end,
    best_claims.chosen.words as best_claim,
    best_claims.chosen.start as evidence_start,
    best_claims.chosen.stop as evidence_end,
    wanted.doc_id in (select doc_id from core.corrected_documents) as has_corrections
from wanted
left join names on names.doc_id = wanted.doc_id
left join contributions on contributions.doc_id = wanted.doc_id
left join best_claims on best_claims.doc_id = wanted.doc_id
order by wanted.doc_id;

drop table origins
