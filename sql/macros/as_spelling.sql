-- A name without what its spellings differ in: case, hyphens, underscores and spaces.
create macro core.as_spelling(written) as
replace(replace(replace(lower(written), '-', ''), '_', ''), ' ', '')
