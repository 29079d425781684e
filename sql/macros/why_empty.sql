-- A sentence on why one side of a comparison has no papers of its own; empty if it has some.
create macro core.why_empty(selection, papers_counted) as
case
    when papers_counted > 0 then ''
    when exists (from core.cohort(selection))
        then format(' All papers of {} are on the other side too, or have no abstract.', selection)
    when regexp_matches(selection::varchar, '(?i)\b(?:rejected|withdrawn)\s*$')
        then format(
            ' No paper matches {}. Many venues publish only their accepted papers; the view'
            || ' acceptance shows which decisions are loaded.',
            selection
        )
    else format(
        ' No paper matches {}. The view periods lists the periods and venues.',
        coalesce(nullif(selection::varchar, ''), 'an empty side')
    )
end
