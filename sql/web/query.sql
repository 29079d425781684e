-- One row with the query `$q` as the indexes take it.
select
    array(select [term_id, frequency] from core.query_terms($q)) as terms,
    len(core.quoted_phrases($q)) > 0 as has_phrase,
    core.as_name($q) as name
