-- The list of a query's "quoted phrases", each as `core.as_phrase` writes it. With more than 30
-- other words the query is a pasted text, whose quotation marks ask for nothing.
create macro core.quoted_phrases(query_text) as
case
    when len(regexp_extract_all(
        regexp_replace(query_text::varchar, '["“„][^"“”„]*["”“]', ' ', 'g'), '\S+'
    )) <= 30
        then list_distinct([
            trim(regexp_replace(core.as_phrase(core.without_ligatures(quoted)), '\s+', ' ', 'g'))
            for quoted in regexp_extract_all(query_text::varchar, '["“„]([^"“”„]*)["”“]', 1)
            if regexp_matches(quoted, '[\pL\pN]')
        ])
    else []
end
