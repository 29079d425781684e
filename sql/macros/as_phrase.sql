-- A text without what a quoted phrase ignores: case, accents, hyphens and the kind of apostrophe.
create macro core.as_phrase(written) as
replace(replace(replace(lower(strip_accents(written)), '-', ' '), '–', ' '), '’', '''')
