"""What every feature is built from. Nothing here names a feature."""
