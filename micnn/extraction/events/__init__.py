"""The event record of an article: who did what, where, when, why, and what came of it."""

from micnn.extraction.events.record import extract_event

__all__ = ["extract_event"]
