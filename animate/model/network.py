"""A neural network: the forward pass that predicts, and the backward pass that learns.

The points are taken all at once, one to a row. There are N of them, and a layer has I inputs and
O units. One step of gradient descent is:

    trace = network.forward(x)
    trace, gradients = network.backward(trace, task.slope(trace.prediction, y))
    for layer, gradient in zip(network.layers, gradients):
        layer.weights[:] -= rate * gradient.weights
        layer.biases[:] -= rate * gradient.biases
"""

from collections.abc import Sequence
from typing import NamedTuple

from animate.arrays import Floats
from animate.model.activations import FUNCTIONS


class Layer(NamedTuple):
    weights: Floats  # (I, O): weights[i, o] joins input i to unit o
    biases: Floats  # (O,)
    activation: str  # the name of the function that each unit applies to its sum


class Gradient(NamedTuple):
    """How fast the loss grows with each of one layer's weights and biases."""

    weights: Floats  # (I, O)
    biases: Floats  # (O,)


class Trace(NamedTuple):
    """What happened at every unit for every point. Each list has an array for each layer."""

    inputs: list[Floats]  # (N, I) what the layer was given: x, or the outputs of the one before
    sums: list[Floats]  # (N, O) inputs · weights + biases
    outputs: list[Floats]  # (N, O) activation(sums)
    blames: list[Floats]  # (N, O) ∂loss/∂sum. Empty until the backward pass

    @property
    def prediction(self) -> Floats:
        return self.outputs[-1]


class Network(NamedTuple):
    layers: Sequence[Layer]

    def forward(self, x: Floats) -> Trace:
        """Pass the points x through the layers, from the first to the last."""
        inputs, sums, outputs = [], [], []
        signal = x
        for layer in self.layers:
            inputs.append(signal)
            weighted_sum = signal.dot(layer.weights) + layer.biases
            signal = FUNCTIONS[layer.activation].value(weighted_sum)
            sums.append(weighted_sum)
            outputs.append(signal)
        return Trace(inputs, sums, outputs, blames=[])

    def backward(self, trace: Trace, slope: Floats) -> tuple[Trace, list[Gradient]]:
        """Pass the blame for the loss back through the layers, by the chain rule.

        `slope` is ∂loss/∂output: to begin with for the last layer, and then for each earlier one.
        """
        blames: list[Floats] = []
        gradients: list[Gradient] = []
        for depth in reversed(range(len(self.layers))):
            layer = self.layers[depth]

            # A unit's sum reaches the loss only through its output:
            # ∂loss/∂sum = ∂loss/∂output × ∂output/∂sum.
            activation = FUNCTIONS[layer.activation]
            blame = slope * activation.slope(trace.sums[depth], trace.outputs[depth])
            blames.insert(0, blame)

            # A weight moves its unit's sum by the input that it multiplies, and a bias moves it
            # by 1. The loss is a sum over the points, so their shares are added up.
            by_weight = trace.inputs[depth].T.dot(blame)
            by_bias = blame.sum(axis=0)
            gradients.insert(0, Gradient(by_weight, by_bias))

            # An output of the layer before moves each sum here by the weight that joins them,
            # so it collects the blame of all those sums, each times that weight.
            if depth > 0:
                slope = blame.dot(layer.weights.T)
        return Trace(trace.inputs, trace.sums, trace.outputs, blames), gradients
