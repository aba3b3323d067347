"""The subjects of `scripts/benchmark.py`, and what they share."""
