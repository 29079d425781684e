-- A row, unless a release that kept no changes has published the file.
from duckdb_tables() where schema_name = 'core' and table_name = 'changes'
