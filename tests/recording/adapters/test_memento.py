"""Looks that are put off until the loop is over show the model as it was at the time."""

import copy
from functools import partial

import numpy as np
import pytest
from helpers import optional

import animate

torch = optional("torch")
nn = torch.nn

X = torch.linspace(0, 6, 24)[:, None]
Y = X.sin()
OUTSIDE = {"gain": 1.0}


class Gained(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(1, 8), nn.BatchNorm1d(8), nn.Tanh(), nn.Linear(8, 1))
        self.gain = 1.0

    def forward(self, x):
        return self.gain * self.layers(x)

    def turn(self, gain):
        self.gain = gain


class ReadsAGlobal(Gained):
    def forward(self, x):
        return OUTSIDE["gain"] * self.layers(x)

    def turn(self, gain):
        OUTSIDE["gain"] = gain


class HoldsATensor(Gained):
    def __init__(self):
        super().__init__()
        self.gain = torch.ones(1)

    def turn(self, gain):
        self.gain.fill_(gain)


class Hooked(Gained):
    def turn(self, gain):
        self.layers._forward_hooks.clear()
        self.layers.register_forward_hook(lambda module, inputs, outputs: gain * outputs)


def train(model, recorder, steps, after=lambda step: None):
    optimizer = torch.optim.Adam(model.parameters(), 0.03)
    for step in range(1, steps + 1):
        optimizer.zero_grad()
        ((model.train()(X) - Y) ** 2).mean().backward()
        optimizer.step()
        recorder.step(model=after(step))


def error(model):
    return ((model.eval()(X) - Y) ** 2).sum().item()


@pytest.mark.parametrize("kind", [Gained, ReadsAGlobal, HoldsATensor, Hooked])
def test_each_frame_is_the_model_of_its_time_whatever_it_reads(kind):
    torch.manual_seed(0)
    model = kind()
    recorder, errors = animate.Recorder(X, Y, model, every=1), [error(model)]

    def after(step):
        model.turn(1 + step / 10)
        errors.append(error(model))

    train(model, recorder, 20, after)
    run = recorder.run
    assert len(run.iterations) >= 20
    assert run.scores.loss == pytest.approx(np.array(errors)[run.iterations], rel=1e-4)


def test_a_small_module_is_not_called_in_the_loop_and_keeps_its_own_tensors(monkeypatch):
    model, calls, forward = Gained(), [], nn.Tanh.forward
    recorder = animate.Recorder(X, Y, model)
    monkeypatch.setattr(nn.Tanh, "forward", lambda *given: calls.append(1) or forward(*given))
    train(model, recorder, 30)
    assert len(calls) == 30
    tensors = [*model.parameters(), *model.buffers()]
    assert len(recorder.run.iterations) > 24 and model.training
    assert list(map(id, tensors)) == list(map(id, [*model.parameters(), *model.buffers()]))


def test_reading_the_run_on_the_way_changes_nothing():
    def record(reads):
        torch.manual_seed(0)
        model = Gained()
        recorder = animate.Recorder(X, Y, model)
        train(model, recorder, 200, lambda step: recorder.run and None if step in reads else None)
        return recorder.run

    once, often = record(()), record((2, 7, 120))
    assert np.array_equal(once.iterations, often.iterations)
    assert np.array_equal(once.fit, often.fit)


def test_divergence_is_still_told_in_the_loop():
    model = Gained()
    recorder = animate.Recorder(X, Y, model)
    train(model, recorder, 5)
    model.layers[-1].bias.data.fill_(np.nan)
    with pytest.warns(UserWarning, match="not finite at iteration 6") as caught:
        recorder.step()
    assert caught[0].filename == __file__


@pytest.mark.parametrize("dense", [True, False])
def test_a_new_module_at_each_step(dense):
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(1, 8), nn.Tanh(), nn.Linear(8, 1)) if dense else Gained()
    recorder, errors = animate.Recorder(X, Y, copy.deepcopy(model)), [error(model)]
    train(model, recorder, 20, lambda step: errors.append(error(model)) or copy.deepcopy(model))
    run = recorder.run
    assert len(run.iterations) >= 20 and (run.history is not None) == dense
    assert run.scores.loss == pytest.approx(np.array(errors)[run.iterations], rel=1e-4)


@pytest.mark.parametrize("pure", [True, False])
def test_jax_with_donated_arrays_and_with_a_variable_of_the_loop(pure):
    jax = optional("jax")
    x, shift = np.linspace(0, 1, 10)[:, None], 0.0
    grow = jax.jit(lambda power: power + 0.25, donate_argnums=0)

    def alone(power, x):
        return x**power

    def shifted(power, x):
        return x**power + shift

    apply, power = alone if pure else shifted, jax.numpy.ones(1) * 1.5
    recorder = animate.Recorder(x, x, partial(apply, power))
    errors = [float(((apply(power, x) - x) ** 2).sum())]
    for _ in range(8):
        power, shift = grow(power), shift + 1
        recorder.step(model=partial(apply, power))
        errors.append(float(((apply(power, x) - x) ** 2).sum()))
    assert recorder.run.scores.loss == pytest.approx(errors, rel=1e-4)


def test_a_hook_that_is_added_later_does_not_reach_back():
    model = Gained()
    recorder, errors = animate.Recorder(X, Y, model), [error(model)]
    train(model, recorder, 10, lambda step: errors.append(error(model)))
    model.register_forward_hook(lambda module, inputs, outputs: outputs + 100)
    run = recorder.run
    expected = np.array([*errors[:-1], error(model)])[run.iterations]
    assert len(expected) >= 10 and run.scores.loss == pytest.approx(expected, rel=1e-4)


def test_step_may_be_called_in_inference_mode():
    model = Gained()
    recorder = animate.Recorder(X, Y, model)
    recorder.step = torch.inference_mode()(recorder.step)
    train(model, recorder, 10)
    assert recorder.run.final_loss == pytest.approx(error(model), rel=1e-4)


def test_a_model_that_is_put_back_to_its_start_is_not_frozen():
    model = Gained()
    start, recorder = copy.deepcopy(model.state_dict()), animate.Recorder(X, Y, model)
    train(model, recorder, 10)
    model.load_state_dict(start)
    losses = recorder.run.scores.loss
    assert losses[-1] == pytest.approx(losses[0], rel=1e-4) and losses[-2] != losses[-1]
