"""Checks that one address, doing its worst within the default limits, does not spoil play for another.

Each scenario has a server of its own, on loopback. Linux only: memory comes from /proc, and the second address is
127.0.0.2. Run it from the repository's root, on a quiet machine: .venv/bin/python -m scripts.fairness
"""
