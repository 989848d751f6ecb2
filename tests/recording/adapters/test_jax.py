from functools import partial

import numpy as np
import pytest
from helpers import optional

import animate

jax = optional("jax")
jnp = jax.numpy

X = np.linspace(0, 6, 24, dtype=np.float32)[:, None]
Y = np.sin(X)


def descend(parameters, function, recorder, given):
    """`given(parameters)` is passed as the new model."""

    @jax.jit
    def update(parameters):
        loss, slopes = jax.value_and_grad(lambda p: jnp.mean((function(p, X) - Y) ** 2))(parameters)
        return jax.tree.map(lambda p, slope: p - 0.01 * slope, parameters, slopes), loss

    for _ in range(20):
        parameters, loss = update(parameters)
        recorder.step(loss, model=given(parameters))
    return parameters


def start():
    random = np.random.default_rng(0)
    return [
        (jnp.array(random.normal(size=shape)), jnp.zeros(shape[1])) for shape in ((1, 5), (5, 1))
    ]


def apply(layers, x):
    (w1, b1), (w2, b2) = layers
    return jnp.tanh(x @ w1 + b1) @ w2 + b2


@pytest.mark.parametrize(
    "given",
    [
        lambda layers: partial(apply, layers),
        lambda layers: lambda x: apply(layers, x),
        lambda layers: jax.vmap(partial(apply, layers)),
    ],
)
def test_plain_functions(given):
    recorder = animate.Recorder(X, Y, given(start()))
    layers = descend(start(), apply, recorder, given)
    run = recorder.run
    assert len(run.shown) == 21 and run.about.loss_name == "mean squared error"
    assert np.array_equal(run.layers()[0][0], layers[0][0])
    assert run.predict(X) == pytest.approx(np.ravel(apply(layers, X)), abs=1e-5)


def test_a_jitted_function_that_cannot_follow_the_weights_is_an_error():
    latest = start()
    recorder = animate.Recorder(X, Y, jax.jit(lambda x: apply(latest, x)))
    descend(start(), apply, recorder, lambda layers: latest.__setitem__(slice(None), layers))
    with pytest.raises(animate.AnimateError, match="model=new_model"):
        _ = recorder.run
    with pytest.raises(animate.AnimateError, match=r"lambda x: apply\(params, x\)"):
        recorder.step(model=latest)


@pytest.mark.parametrize("size", [1, "scalar"])
def test_equinox(size):
    equinox = optional("equinox")
    key = jax.random.key(0)
    layers = [equinox.nn.MLP(size, size, 6, 2, jax.nn.softplus, key=key), equinox.nn.Dropout(0.1)]
    parameters, rest = equinox.partition(equinox.nn.Sequential(layers), equinox.is_array)

    def function(parameters, x):
        network = equinox.combine(parameters, rest).layers[0]
        return jax.vmap(network)(x if size == 1 else x[:, 0]).reshape(-1, 1)

    recorder = animate.Recorder(X, Y, equinox.combine(parameters, rest))
    parameters = descend(parameters, function, recorder, lambda each: equinox.combine(each, rest))
    assert recorder.run.about.hidden == (6, 6) and recorder.run.about.activation == "softplus"
    assert recorder.run.predict(X) == pytest.approx(np.ravel(function(parameters, X)), abs=1e-5)


def test_a_new_model_may_be_called_in_another_way():
    first, second = (optional("equinox").nn.Linear(1, 1, key=jax.random.key(n)) for n in (0, 1))
    recorder = animate.Recorder(X, Y, jax.vmap(first))
    recorder.step(model=second)
    assert recorder.run.state().points == pytest.approx(np.array(jax.vmap(second)(X)), abs=1e-5)


def test_flax_linen():
    linen, optax = optional("flax.linen"), optional("optax")
    from flax.training.train_state import TrainState

    network = linen.Sequential(
        [linen.Dense(4), linen.relu, linen.Dense(4), linen.tanh, linen.Dense(1)]
    )
    variables = network.init(jax.random.key(0), X)
    state = TrainState.create(
        apply_fn=network.apply, params=variables["params"], tx=optax.adam(0.1)
    )
    recorder = animate.Recorder(X, Y, state)
    variables = descend(
        variables, network.apply, recorder, lambda each: state.replace(params=each["params"])
    )
    assert recorder.run.predict(X) == pytest.approx(np.ravel(network.apply(variables, X)), abs=1e-5)


@pytest.mark.parametrize(
    ("given", "plain"), [(lambda model: lambda x: model(x), True), (lambda model: model, False)]
)
def test_flax_nnx_keeps_its_statistics_and_random_state(given, plain):
    nnx, optax = optional("flax.nnx"), optional("optax")

    @nnx.jit
    def update(model, optimizer):
        loss, slopes = nnx.value_and_grad(lambda model: jnp.mean((model(X) - Y) ** 2))(model)
        optimizer.update(model, slopes)
        return loss

    ends = []
    for recording in (False, True):
        rngs = nnx.Rngs(0)
        middle = [] if plain else [nnx.BatchNorm(5, rngs=rngs)]
        middle += [nnx.tanh, nnx.Dropout(0.3, rngs=rngs)]
        model = nnx.Sequential(nnx.Linear(1, 5, rngs=rngs), *middle, nnx.Linear(5, 1, rngs=rngs))
        optimizer = nnx.Optimizer(model, optax.sgd(0.05), wrt=nnx.Param)
        recorder = animate.Recorder(X, Y, given(model)) if recording else None
        for _ in range(6):
            loss = update(model, optimizer)
            if recorder:
                recorder.step(loss)
        ends.append(jax.tree.leaves(nnx.state(model, nnx.Not(nnx.RngKey))))
    run = recorder.run
    model.eval()
    assert all(map(np.array_equal, *ends)) and (run.history is not None) == plain
    assert run.state().points == pytest.approx(np.array(model(X)), abs=1e-5)
