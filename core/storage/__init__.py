"""The shared tables, the engines, and transactions."""
