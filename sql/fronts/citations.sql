-- One row per paper among `$paper_ids`, which spaces separate, in their order.
with wanted as (
    select paper_id, min(place) as place
    from unnest(string_split($paper_ids, ' ')) with ordinality as listed (paper_id, place)
    group by paper_id
)

select
    papers.paper_id,
    papers.title,
    coalesce(papers.authors, []) as authors,
    papers.abstract,
    case
        when placed.is_unpublished then null
        when placed.standing = 'findings' then 'Findings of ' || papers.venue
        when placed.standing = 'workshop' then papers.venue || ' Workshops'
        else papers.venue
    end as venue,
    coalesce(
        regexp_matches(
            papers.venue,
            '(?i:conf|proceedings|symposium|workshop|meeting|congress|interspeech|siggraph)'
            || '|^(?:ACM |ECML )?[\w-]*[A-Z][\w-]*[A-Z][\w-]*(?: \d{4})?$'
        )
        -- The short names of journals: TPAMI, TMLR, JMLR, IJCV.
        and not regexp_matches(papers.venue, '^(?:[TJ][A-Z]+|IJCV|RA-L)$'),
        false
    ) as is_conference,
    papers.year,
    papers.doi,
    papers.arxiv_id,
    papers.url,
    coalesce(papers.keywords, []) as keywords
from wanted
inner join papers on papers.paper_id = wanted.paper_id
inner join core.dated_papers as placed on placed.paper_id = wanted.paper_id
order by wanted.place
