"""Everything that talks to people. Internal: use the commands, not these modules."""
