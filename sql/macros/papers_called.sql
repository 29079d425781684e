-- The papers that have this title, open their title with this name, or introduce it, in any case.
create macro core.papers_called(written) as table
select papers.paper_id as paper_id
from core.papers
where case
        when starts_with(lower(papers.title), core.as_name(written))
            then regexp_matches(papers.title[length(core.as_name(written)) + 1:], '^(?::|\.?$)')
    end
    or papers.doc_id in (
        select introduced.doc_id
        from (select doc_id, unnest(introduces) as name from core.cards) as introduced
        where lower(introduced.name) = core.as_name(written)
    )
