-- One row per document whose PDF matches `$q`, with its best passage.
select papers.doc_id, best.page, best.section, best.text, best.bonus
from core.best_passages($q) as best
inner join core.papers on papers.paper_id = best.paper_id
