-- One row per check in force.
create view checks as
select
    checks.check_name as check_name,
    checks.table_name as table_name,
    checks.severity as severity,
    checks.description as description,
    checks.is_of_whole_table as is_of_whole_table
from core.checks
