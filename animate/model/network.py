"""A network with one input, some hidden layers and one linear output.

N is the number of points. A layer with I inputs and O outputs has weights of shape (I, O) and
biases of shape (O,).
"""

from collections.abc import Sequence

import numpy as np

from animate.arrays import Floats
from animate.model.activations import Activation
from animate.model.run import layer_shapes, split_layers


def parameter_count(hidden: Sequence[int]) -> int:
    return sum((inputs + 1) * outputs for inputs, outputs in layer_shapes(hidden))


class Network:
    def __init__(self, hidden: Sequence[int], activation: Activation) -> None:
        self.activation = activation
        # An optimizer sees one long vector. The layers are views of the same numbers.
        self.parameters = np.zeros(parameter_count(hidden))
        self.gradient = np.zeros_like(self.parameters)
        self.layers = split_layers(self.parameters, hidden)
        self.layer_gradients = split_layers(self.gradient, hidden)

    def forward(self, x: Floats) -> Floats:
        """Predict y (N,) from x (N,), and remember what `backward` will need."""
        *hidden_layers, (output_weights, output_bias) = self.layers
        signal = x[:, None]  # (N, 1)
        self.inputs = [signal]  # what each layer was given
        self.sums = []  # what each hidden layer fed to the activation
        for weights, biases in hidden_layers:
            weighted_sum = signal.dot(weights) + biases  # (N, O)
            signal = self.activation.value(weighted_sum)
            self.sums.append(weighted_sum)
            self.inputs.append(signal)
        return (signal.dot(output_weights) + output_bias)[:, 0]

    def backward(self, error: Floats, shared_bias: bool = False) -> Floats:
        """The gradient of Σ error², where error (N,) is the last `forward` minus the targets.

        `blame` is the derivative of the loss by each weighted sum of the layer at hand. The chain
        rule passes it from the output back towards the input, one layer at a time.
        """
        blame = 2 * error[:, None]  # (N, 1)
        for depth in reversed(range(len(self.layers))):
            weights, _ = self.layers[depth]
            weight_gradient, bias_gradient = self.layer_gradients[depth]
            weight_gradient[:] = self.inputs[depth].T.dot(blame)  # (I, O)
            bias_gradient[:] = blame.sum(axis=0)  # (O,)
            if depth > 0:
                slope = self.activation.slope(self.sums[depth - 1], self.inputs[depth])
                blame = blame.dot(weights.T) * slope  # (N, I)

        if shared_bias:
            # The tutorial's rule for one hidden layer, which is not a gradient: the slopes of
            # all units are pooled, where each bias should feel only its own unit's.
            output_weights, _ = self.layers[1]
            _, bias_gradient = self.layer_gradients[0]
            bias_gradient[:] = output_weights[:, 0] * (2 * error).dot(slope).sum()
        return self.gradient
