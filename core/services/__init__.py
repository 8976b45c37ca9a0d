"""The use cases, one transaction each. Internal."""
