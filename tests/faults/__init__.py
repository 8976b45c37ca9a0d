"""Proof that no fault loses a hand or a cent. docs/operating.md lists these tests."""
