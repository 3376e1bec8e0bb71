"""Tuples, event records, terms and subevents."""
