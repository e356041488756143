"""What is known about sites: one entry to a line, with the system that it comes from.

A new rule is a line here, and an example in tests/unit/test_heuristics.py. Thresholds stay beside their algorithms.
"""
