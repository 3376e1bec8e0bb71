"""Rebuild the shipped model: train several networks, then distil their mean opinion into one."""
