import numpy as np
import pytest
from helpers import optional

from animate.model.activations import ACTIVATIONS, sigmoid
from animate.model.network import Network
from animate.training.optimizers import OPTIMIZERS


@pytest.mark.parametrize("hidden", [(5,), (4, 3, 2)])
@pytest.mark.parametrize("name", ACTIVATIONS)
def test_the_gradient_agrees_with_finite_differences(name, hidden):
    random, network = np.random.default_rng(0), Network(hidden, ACTIVATIONS[name])
    x, y, start = (random.normal(size=n) for n in (9, 9, len(network.parameters)))

    def loss(parameters):
        network.parameters[:] = parameters
        return np.sum((network.forward(x) - y) ** 2)

    slopes = [
        (loss(start + step) - loss(start - step)) / 2e-6 for step in 1e-6 * np.eye(len(start))
    ]
    network.parameters[:] = start
    assert np.allclose(network.backward(network.forward(x) - y), slopes, rtol=1e-5, atol=1e-6)


def test_the_sigmoid_never_overflows():
    with np.errstate(over="raise"):
        assert sigmoid(np.array([-1e308, -800, 0, 800, 1e308])) == pytest.approx([0, 0, 0.5, 1, 1])


@pytest.mark.parametrize(
    ("name", "theirs", "keywords"),
    [
        ("sgd", "SGD", {}),
        ("momentum", "SGD", {"momentum": 0.9}),
        ("rmsprop", "RMSprop", {}),
        ("adam", "Adam", {}),
    ],
)
def test_optimizers_agree_with_pytorch(name, theirs, keywords):
    torch = optional("torch")
    ours, rule = np.array([1.0, -2.0, 0.5]), OPTIMIZERS[name]()
    weights = torch.tensor(ours, requires_grad=True)
    oracle = getattr(torch.optim, theirs)([weights], lr=0.01, **keywords)
    for _ in range(50):
        oracle.zero_grad()
        (weights**4).sum().backward()
        oracle.step()
        ours = ours - 0.01 * rule(4 * ours**3)
    assert np.allclose(ours, weights.detach(), rtol=1e-9)
