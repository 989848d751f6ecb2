"""The neuron scene: one unit, whose weight, bias and output weight are knobs to turn.

unit.py picks it from the run, and turns.py plans the knobs' moves. The other files draw them.
"""

from animate.scenes.explainers.neuron.scene import Neuron

__all__ = ["Neuron"]
