"""Fit and measure the event record: `python -m micnn.evaluation.events --help`."""
