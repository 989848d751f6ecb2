"""From marks to pixels and vectors.

Marks go straight onto matplotlib's renderers. With no Figure or Axes to build and no rcParams to
consult, a picture starts sooner and looks the same on every machine.
"""
