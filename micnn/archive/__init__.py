"""Analyse files of any size: in flat memory, on several processes or machines, and so that a run can resume."""
