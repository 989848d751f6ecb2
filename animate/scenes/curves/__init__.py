"""Scenes of a curve: one input, and a number to predict."""
