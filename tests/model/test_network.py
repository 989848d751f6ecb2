import numpy as np
import pytest

from animate.model.activations import FUNCTIONS, sigmoid
from animate.model.history import Architecture, flatten
from animate.model.network import Layer, Network
from animate.model.tasks import Classification, Regression


def test_a_pass_worked_by_hand():
    hidden = Layer(np.array([[2.0, -1.0]]), np.array([1.0, 0.0]), "relu")
    network = Network([hidden, Layer(np.array([[0.5], [4.0]]), np.array([-1.0]), "linear")])
    trace = network.forward(np.array([[3.0]]))
    assert (trace.sums[0].tolist(), trace.outputs[0].tolist()) == ([[7, -3]], [[7, 0]])
    assert trace.prediction.tolist() == [[2.5]]

    trace, gradients = network.backward(trace, Regression().slope(trace.prediction, np.ones(1)))
    assert [each.tolist() for each in trace.blames] == [[[1.5, 0]], [[3]]]
    assert flatten(gradients).tolist() == [4.5, 0, 1.5, 0, 21, 0, 3]


@pytest.mark.parametrize("task", [Regression(), Classification(2), Classification(3)], ids=repr)
@pytest.mark.parametrize("hidden", [(), (4, 3)], ids=repr)
@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_gradient_agrees_with_finite_differences(name, hidden, task):
    random, architecture = (
        np.random.default_rng(0),
        Architecture.plain(2, hidden, task.outputs, name),
    )
    x, start = random.normal(size=(9, 2)), random.normal(size=architecture.count)
    y = np.arange(9.0) % getattr(task, "classes", 4)

    def loss(parameters):
        return task.loss(architecture.network(parameters).forward(x).prediction, y)

    steps = 1e-6 * np.eye(len(start))
    slopes = [(loss(start + step) - loss(start - step)) / 2e-6 for step in steps]
    network = architecture.network(start)
    trace = network.forward(x)
    _, gradients = network.backward(trace, task.slope(trace.prediction, y))
    assert flatten(gradients) == pytest.approx(slopes, rel=1e-4, abs=1e-4)


def test_the_sigmoid_never_overflows():
    with np.errstate(over="raise"):
        assert sigmoid(np.array([-1e308, -800, 0, 800, 1e308])) == pytest.approx([0, 0, 0.5, 1, 1])


@pytest.mark.parametrize(("classes", "logits"), [(2, [[900.0]]), (3, [[0.0, 900.0, 0.0]])])
def test_a_sure_mistake_has_a_finite_loss(classes, logits):
    task = Classification(classes)
    assert task.loss(np.array(logits), np.zeros(1)) == 900
    assert task.decide(np.array(logits)) == 1 and task.read(np.array(logits))[0, 1] == 1
