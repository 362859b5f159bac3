"""Speeds, each as a ratio between two things timed side by side. `python -m benchmarks [SECTION...]` prints them."""
