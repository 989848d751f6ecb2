"""Marks, text and axes: the plain data that scenes are made of."""
