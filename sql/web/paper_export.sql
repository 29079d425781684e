-- One row per paper among `$papers`, which spaces separate, in their order.
select papers.* exclude (extractor_version), titles.name, titles.name_source
from unnest(string_split($papers, ' ')) with ordinality as listed (paper_id, place)
inner join papers on papers.paper_id = listed.paper_id
inner join core.shown_titles as titles on titles.paper_id = listed.paper_id
order by listed.place
