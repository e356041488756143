"""Scores linkspider on sites whose right answers are known. README.md says how."""
