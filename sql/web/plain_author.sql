-- `$text` as `index/authors` writes a name.
select core.as_phrase($text) as author
