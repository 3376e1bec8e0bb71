"""Cross-validation, baselines, held-out scores and their reports."""
