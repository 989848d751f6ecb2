"""Keras has one backend in a process, so these run here on PyTorch and in a second one on JAX."""

import numpy as np
import pytest
from helpers import optional, python

import animate

keras = optional("keras")
layers = keras.layers
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

X = np.random.default_rng(0).uniform(0, 6, (24, 1))
Y = np.sin(X[:, 0])


def train(make, x=X, y=Y, loss="mse", adam=(), compiling=(), given=lambda model: model, **fitting):
    """Trains twice, checks that recording changed nothing, and returns what was made."""
    ends = []
    for recording in (False, True):
        keras.utils.set_random_seed(0)
        model = keras.Sequential([keras.Input(x.shape[1:]), *make()])
        model.compile(keras.optimizers.Adam(0.03, **dict(adam)), loss, **dict(compiling))
        recorder = animate.Recorder(x, y, given(model), every=2) if recording else None
        callbacks = [recorder.callback()] if recorder else []
        history = model.fit(x, y, verbose=0, shuffle=False, callbacks=callbacks, **fitting).history
        ends.append(model.get_weights())
    assert all(map(np.array_equal, *ends))
    run = recorder.run
    assert run.iterations[-1] == int(keras.ops.convert_to_numpy(model.optimizer.iterations))
    return run, model.predict(run.data.x, verbose=0), history


def dense():
    return [layers.Dense(5, "tanh"), layers.Dense(1)]


def test_batch_norm_and_dropout():
    middle = lambda: [layers.BatchNormalization(), layers.Dropout(0.2)]  # noqa: E731
    make = lambda: [layers.Dense(5, "tanh"), *middle(), layers.Dense(1)]  # noqa: E731
    run, outputs, _ = train(make, batch_size=12, epochs=3, given=lambda model: model.predict)
    assert run.iterations.tolist() == [0, 2, 4, 6] and run.weights.shape == (4, 5)
    assert run.state().points == pytest.approx(outputs, abs=1e-5)


def test_keras_own_losses_and_its_validation_split():
    run, outputs, history = train(dense, batch_size=9, epochs=10, validation_split=0.25)
    assert np.array_equal(run.x, X[:18, 0]) and np.array_equal(run.holdout_x, X[18:, 0])
    training, held_out, own = run.loss_tracks
    assert own and training.values.tolist() == history["loss"]
    assert held_out.values.tolist() == history["val_loss"] and held_out.iterations[-1] == 20
    assert run.predict(run.x) == pytest.approx(outputs[:, 0], abs=1e-5)


def test_the_loss_of_long_epochs_starts_at_iteration_0():
    run, _, history = train(dense, batch_size=8, epochs=10)
    errors = run.predict(X[:8], iteration=0) - Y[:8]
    assert run.loss_iterations[:3].tolist() == [0, 1, 4]
    assert run.loss == pytest.approx([np.mean(errors**2), *history["loss"]], rel=1e-4)


def test_few_epochs_give_each_batchs_loss():
    run, _, _ = train(dense, batch_size=6, epochs=1)
    errors = run.predict(X[12:18], iteration=2) - Y[12:18]
    assert run.track.at(2) == pytest.approx(np.mean(errors**2), rel=1e-4)


def test_accumulated_gradients_and_averaged_weights():
    adam = {"gradient_accumulation_steps": 3, "use_ema": True}
    run, outputs, _ = train(dense, adam=adam, batch_size=6, epochs=3)
    assert run.iterations.tolist() == [0, 2, 4]
    assert run.predict(X) == pytest.approx(outputs[:, 0], abs=1e-5)


def test_several_steps_in_one_execution():
    if keras.config.backend() == "jax":  # the only one here that has them
        train(dense, compiling={"steps_per_execution": 3}, batch_size=6, epochs=2)
    else:
        optional("jax")
        python("-m", "pytest", "-p", "no:cacheprovider", __file__, env={"KERAS_BACKEND": "jax"})


def test_one_hot_labels_and_validation_data():
    x = np.random.default_rng(0).normal(9, 2, (40, 3))
    y = np.eye(3)[x.argmax(axis=1)]
    scale = lambda: layers.Normalization(mean=[9, 8, 7], variance=[4, 3, 2])  # noqa: E731
    make = lambda: [scale(), layers.Dense(5, "relu"), layers.Dense(3, "softmax")]  # noqa: E731
    held = x[30:], y[30:]
    run, outputs, history = train(
        make, x[:30], y[:30], "categorical_crossentropy", epochs=3, validation_data=held
    )
    assert run.predict(run.x) == pytest.approx(outputs, abs=1e-5)
    assert run.holdout_loss[-1] / 10 == pytest.approx(history["val_loss"][-1], rel=1e-4)
