-- The paper that has `$reference` as its id, a retired id, its arXiv id or its DOI.
select paper_id
from core.papers
where $reference in (paper_id, arxiv_id) or doi = lower($reference)
union all
select paper_id
from core.paper_aliases
where alias_id = $reference
