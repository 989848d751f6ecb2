"""The last dense layer of a model whose outputs are sampled. It gives the hidden units."""

from typing import Any, NamedTuple, Self

import numpy as np

from animate.arrays import Floats
from animate.model.activations import sigmoid
from animate.recording.stack import ENDINGS, straight_line

SQUASHING = ("sigmoid", "softmax")  # the endings that give probabilities


class LastLayer(NamedTuple):
    hidden: Any  # (R, H) its input, at the probes or at the first of them
    weights: Floats  # (H, columns)
    biases: Floats  # (columns,)

    @property
    def sums(self) -> Floats:
        return self.hidden @ self.weights + self.biases

    @np.errstate(all="ignore")
    def ending(self, outputs: Floats, precision: float) -> str | None:
        """What turns these sums into the model's outputs. None if they do not add up to them."""
        sums, outputs = self.sums, outputs[: len(self.hidden)]
        if sums.shape != outputs.shape:
            return None
        size = (np.abs(self.hidden) @ np.abs(self.weights) + np.abs(self.biases)).max()
        several = sums.shape[1] > 1
        endings = {"none": ENDINGS["none"], "sigmoid": sigmoid, **(ENDINGS if several else {})}
        for name, ending in endings.items():
            if np.abs(ending(sums) - outputs).max() <= precision * (size + np.abs(outputs).max()):
                return name
        # A model may scale its output back to the data's units after its last layer.
        scale, shift = straight_line(sums, outputs)
        error = np.abs(scale * sums + shift - outputs).max()
        if not several and error <= precision * (abs(scale) * size + abs(shift)):
            return "rescaled"
        return None

    def rescaled(self, outputs: Floats) -> Self:
        scale, shift = straight_line(self.sums, outputs[: len(self.hidden)])
        return self._replace(weights=scale * self.weights, biases=scale * self.biases + shift)
