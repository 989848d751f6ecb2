"""Scenes that explain in stages, with captions. A deck gives each stage a slide.

Each has a folder: neuron, backprop and story. In each, start reading at scene.py.
"""
