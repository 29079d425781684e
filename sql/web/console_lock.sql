-- Shut the console's instance off from files and the network, for good.
set python_enable_replacements = false;
set enable_external_access = false;
set lock_configuration = true;
