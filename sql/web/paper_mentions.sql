-- One row per accepted mention in the document `$doc`.
select 'mention' as what, mentions.*, meanings.entity_id
from core.accepted_mentions as mentions
left join core.meanings
    on meanings.doc_id = $doc and meanings.type = mentions.type and meanings.name = mentions.name
where mentions.doc_id = $doc
order by mentions.char_start
