-- The papers that use the key phrase `$term`, as `term_lift` counts them; none if it is no key phrase.
select doc_id
from core.phrase_uses
where phrase_id = (select mode(phrase_id) from core.key_phrases where phrase = lower($term))
