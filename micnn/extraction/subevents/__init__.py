"""Subevents, the physical acts that make up an event, after Badgett and Huang (2016)."""

from micnn.extraction.subevents.marking import find_subevents

__all__ = ["find_subevents"]
