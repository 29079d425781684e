-- One row per item that waits for a review, the likeliest first; or per item of the paper `$paper`.
with items as (
    select 'mention' as what, doc_id, char_start, char_end, confidence, needs_review
    from core.current_mentions
    union all
    select 'claim' as what, doc_id, char_start, char_end, confidence, needs_review
    from core.current_claims
)

select
    papers.paper_id,
    concat_ws('-', papers.paper_id, items.what, items.char_start, items.char_end) as item,
    count(*) over () as total
from items
inner join core.papers on papers.doc_id = items.doc_id
where $what in ('', items.what) and if($paper = '', items.needs_review, papers.paper_id = $paper)
order by if($paper = '', items.confidence, 0) desc, papers.paper_id, items.char_start, items.what
limit $size offset $skipped
