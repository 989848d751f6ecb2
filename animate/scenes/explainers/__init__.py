"""Scenes that explain in stages, with captions. A deck gives each stage a slide."""
