-- The terms, methods or data sets that the most papers have.
select name, papers
from (
    select name, papers from entities where type = $type
    union all
    select phrase, count(*) from core.key_phrases where $type = 'term' group by phrase
)
order by papers desc, name
limit 15
