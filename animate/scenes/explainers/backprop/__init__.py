"""The backprop scene: one data point's way through a network, forward and back.

The numbers come from example.py, and get their letters in symbols.py. forward.py and backward.py
make equations of them. writer.py puts those on the diagram, the worksheet and the side picture.
"""

from animate.scenes.explainers.backprop.scene import Backprop

__all__ = ["Backprop"]
