import numpy as np
import pytest
from helpers import optional

import animate
from animate.model.activations import ACTIVATIONS
from animate.model.history import flatten
from animate.training.optimizers import OPTIMIZERS

PROBLEMS = {
    "curve": {"function": "x*sin(x)"},
    "two classes": {"dataset": "moons", "samples": 30},
    "three classes": {"dataset": "blobs", "samples": 30},
}


@pytest.mark.parametrize(
    ("gradient", "losses"),
    [
        ("exact", [193.755612, 2.63629146, 1.69929600, 1.24468879]),
        ("shared-bias", [193.755612, 1.48809591, 0.715217542, 0.575767501]),
    ],
)
def test_the_tutorials_losses(gradient, losses):
    run = animate.train(gradient=gradient)
    assert run.loss[[0, 100, 1000, 3000]] == pytest.approx(losses, abs=1e-6)
    assert run.iterations.tolist() == list(range(0, 3001, 100))


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_step_follows_the_numerical_gradient_of_loss_and_decay(problem, activation):
    options = {"hidden": "4,3", "activation": activation, "init": "normal", "l2": 0.3}
    run = animate.train(
        **PROBLEMS[problem], **options, optimizer="sgd", learning_rate=1e-3, iterations=1
    )
    start, moved = run.parameters
    x, y = run.scaling.x(run.data.x), run.scaling.y(run.y)

    def minimised(parameters):
        network = run.history.architecture.network(parameters)
        squares = sum(np.sum(layer.weights**2) for layer in network.layers)
        return run.task.loss(network.forward(x).prediction, y) + 0.3 * squares

    nudges = 1e-6 * np.eye(len(start))
    slopes = [(minimised(start + each) - minimised(start - each)) / 2e-6 for each in nudges]
    assert (start - moved) / 1e-3 == pytest.approx(slopes, rel=1e-5, abs=1e-5)


@pytest.mark.parametrize(
    ("optimizer", "theirs", "keywords"),
    [
        ("sgd", "SGD", {}),
        ("momentum", "SGD", {"momentum": 0.9}),
        ("rmsprop", "RMSprop", {}),
        ("adam", "Adam", {}),
    ],
)
@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_whole_training_agrees_with_pytorch(problem, optimizer, theirs, keywords):
    torch = optional("torch")
    options = {"hidden": "5,4", "optimizer": optimizer, "l2": 0, "learning_rate": 0.004}
    run = animate.train(**PROBLEMS[problem], **options, iterations=40)
    start = run.state(0).trained.layers
    tensors = [torch.tensor(part, requires_grad=True) for layer in start for part in layer[:2]]
    w1, b1, w2, b2, w3, b3 = tensors
    x, y = torch.tensor(run.scaling.x(run.data.x)), torch.tensor(run.scaling.y(run.y))
    losses = torch.nn.functional

    rule = getattr(torch.optim, theirs)(tensors, lr=0.004, **keywords)
    cosine = torch.optim.lr_scheduler.CosineAnnealingLR(rule, 40)
    for _ in range(40):
        outputs = ((x @ w1 + b1).sigmoid() @ w2 + b2).sigmoid() @ w3 + b3
        if problem == "curve":
            loss = losses.mse_loss(outputs[:, 0], y, reduction="sum")
        elif problem == "two classes":
            loss = losses.binary_cross_entropy_with_logits(outputs[:, 0], y, reduction="sum")
        else:
            loss = losses.cross_entropy(outputs, y.long(), reduction="sum")
        rule.zero_grad()
        loss.backward()
        rule.step()
        cosine.step()
    expected = torch.cat([each.detach().ravel() for each in tensors]).numpy()
    assert flatten(run.state().trained.layers) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize(
    "options",
    [
        *({"activation": name} for name in ACTIVATIONS if name != "linear"),
        *({"optimizer": name, "hidden": width} for name in OPTIMIZERS for width in (100, "9,9")),
        {"optimizer": "sgd", "activation": "relu", "batch": 2},
        {"init": "normal", "hidden": 100},
        {"function": "1e6*sin(x/100)", "range": (0, 600)},
    ],
    ids=str,
)
def test_defaults_converge(options):
    run = animate.train(**options)
    assert run.final_loss < 0.15 * np.sum((run.y - run.y.mean()) ** 2)


@pytest.mark.parametrize(
    "options", [{}, {"activation": "relu"}, {"hidden": "9,9"}, {"optimizer": "rmsprop"}], ids=str
)
def test_a_chosen_rate_leaves_no_spike_in_the_loss(options):
    run = animate.train(function="exp(-x/2)*cos(2.3*x)", samples=50, noise=0.03, **options)
    assert (run.loss / np.minimum.accumulate(run.loss)).max() < 1.5


def test_with_batches_the_final_loss_is_of_all_rows():
    run = animate.train(samples=20_000, iterations=300)
    assert run.about.batch == 512
    error = run.predict(run.x) - run.y
    assert run.loss[-1] == run.final_loss == pytest.approx(error @ error)
    assert run.final_loss < 0.05 * np.sum((run.y - run.y.mean()) ** 2)


def test_held_out_points_are_apart(held):
    assert (len(held.x), len(held.holdout_x)) == (28, 12)
    assert not set(held.x) & set(held.holdout_x)
    error = held.predict(held.holdout_x) - held.holdout_y
    assert held.holdout_loss[-1] == pytest.approx(error @ error)


def test_given_options_win():
    given = {"optimizer": "sgd", "learning_rate": 0.001, "init": "normal", "l2": 0.5, "batch": 7}
    run = animate.train(function="x", iterations=1, **given)
    assert {name: getattr(run.about, name) for name in given} == given
