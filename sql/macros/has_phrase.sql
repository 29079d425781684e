-- Whether a text, split at a phrase, had it as whole words. The last may have a plural ending.
create macro core.has_phrase(pieces) as
coalesce(list_bool_or([
    not regexp_matches(right(pieces[place], 1), '[a-z0-9]')
    and regexp_matches(left(pieces[place + 1], 3), '^(?:e?s)?(?:[^a-z0-9]|$)')
    for place in range(1, len(pieces))
]), false)
