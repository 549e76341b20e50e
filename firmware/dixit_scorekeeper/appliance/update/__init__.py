"""Update files, and installing one."""
