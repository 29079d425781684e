-- One row per score on the board `$board`: the best first, and those in doubt last.
select scores.*, methods.entity_id as method_id
from core.scores
left join core.meanings as methods
    on methods.doc_id = scores.doc_id and methods.type = 'method' and methods.name = scores.method
where scores.board_id = $board
order by scores.place nulls last, scores.doc_id, scores.char_start
