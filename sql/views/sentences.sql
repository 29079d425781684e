-- One row per sentence of an abstract.
-- text: The sentence.
create view sentences as
select
    papers.paper_id as paper_id,
    sentences.position as position,
    abstracts.abstract[sentences.char_start + 1:sentences.char_end] as text,
    sentences.role as role,
    sentences.char_start as char_start,
    sentences.char_end as char_end
from core.sentences
inner join core.papers on papers.doc_id = sentences.doc_id
inner join core.abstracts on abstracts.abstract_hash = papers.abstract_hash
