-- One row per document, type and name, with what tells whether the paper coined the name.
select distinct on (mentions.doc_id, mentions.type, mentions.name)
    mentions.doc_id,
    mentions.type,
    mentions.name,
    mentions.long_form,
    mentions.role,
    mentions.is_corrected,
    papers.paper_id,
    coalesce(papers.published_on, make_date(papers.year, 1, 1)) as published_from,
    coalesce(papers.published_on, make_date(papers.year, 12, 31)) as published_by,
    mentions.role != 'existing' and coalesce(
        lower(split_part(papers.title, ':', 1)) in (lower(mentions.name), lower(mentions.long_form)),
        false
    ) as is_in_title
from core.accepted_mentions as mentions
inner join core.dated_papers as papers on papers.doc_id = mentions.doc_id
order by mentions.char_start
