"""The use cases. Each makes its change in one transaction. Internal."""
