"""What a host does to the database from the command line."""
