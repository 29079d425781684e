-- A text's vector: the sum of its terms' vectors, or null if the table has none of them.
--
-- This mirrors transforms/meaning/static.py; a test holds the two together.
create macro core.query_vector(query_text) as core.weighted_sum((
    select list({ vector: words.vector, weight: words.weight * (1 + ln(terms.frequency)) })
    from core.query_terms(query_text) as terms
    inner join core.word_vectors as words on words.term_id = terms.term_id
))
