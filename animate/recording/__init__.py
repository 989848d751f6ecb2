"""Runs: what is kept of a training, how it is taken, and how it is stored."""
