"""The story scene: from the data, by way of one neuron and many, to the trained network.

The neurons are tiles (tiles.py) beside a large picture (curve_view.py, or else board_view.py).
opening.py moves them until their sum is whole, and captions.py says what is seen.
"""

from animate.scenes.explainers.story.scene import Story

__all__ = ["Story"]
