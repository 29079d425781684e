-- `$text` without case and accents.
select core.as_phrase($text) as text
