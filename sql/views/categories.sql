-- One row per paper and subject category.
-- category: The category as the source writes it, such as `cs.CV`.
-- is_primary: Whether the source lists it first.
create view categories as
select
    papers.paper_id as paper_id,
    unnest(papers.categories) as category,
    generate_subscripts(papers.categories, 1) = 1 as is_primary
from core.papers
