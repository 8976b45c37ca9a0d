"""A folder for each feature. docs/architecture.md lists the modules that are looked for in one."""
