-- One row per mention, with what tells whether its paper coined the name.
select
    mentions.doc_id,
    mentions.type,
    mentions.name,
    mentions.long_form,
    mentions.role,
    mentions.is_corrected,
    mentions.char_start,
    papers.paper_id,
    coalesce(papers.published_on, make_date(papers.year, 1, 1)) as published_from,
    coalesce(papers.published_on, make_date(papers.year, 12, 31)) as published_by,
    case
        when mentions.role = 'existing' or papers.title is null then false
        else lower(split_part(papers.title, ':', 1))
            in (lower(mentions.name), coalesce(lower(mentions.long_form), ''))
    end as is_in_title
from core.accepted_mentions as mentions
inner join core.dated_papers as papers on papers.doc_id = mentions.doc_id
