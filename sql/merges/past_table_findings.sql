-- Remove what the checks of whole tables found at the last publish, since they run again.
delete from core.findings
where check_name in (select check_name from core.checks where is_of_whole_table);

delete from core.extraction_findings
where check_name in (select check_name from core.checks where is_of_whole_table)
