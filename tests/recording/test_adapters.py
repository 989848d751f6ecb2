import numpy as np
import pytest
from helpers import optional

import animate

X = np.linspace(0, 6, 24)
Y = np.sin(X)


@pytest.fixture
def torch():
    return optional("torch")


def sums(run):
    total = run.bias[:, None] + np.einsum("th,thg->tg", run.weights, run.activations)
    return np.allclose(total, run.fit, atol=1e-4)


@pytest.mark.parametrize("wrapped", [False, True])
def test_recording_a_pytorch_loop_changes_nothing(torch, wrapped):
    nn = torch.nn

    def train(recorded):
        torch.manual_seed(0)
        model = nn.Sequential(
            nn.Linear(1, 8), nn.BatchNorm1d(8), nn.Tanh(), nn.Dropout(0.3), nn.Linear(8, 1)
        )
        model[2].eval()
        x, y = (torch.tensor(each).float()[:, None] for each in (X, Y))
        optimizer = torch.optim.Adam(model.parameters(), 0.01)
        watched = (lambda x: model(x)) if wrapped else model
        recorder = animate.Recorder(x, y, watched, every=5) if recorded else None
        for _ in range(20):
            optimizer.zero_grad()
            loss = ((model(x) - y) ** 2).mean()
            loss.backward()
            optimizer.step()
            if recorder:
                recorder.step(loss)
        assert [each.training for each in model] == [True, True, False, True, True]
        assert not any(each._forward_pre_hooks for each in model.modules())
        state = [
            *model.state_dict().values(),
            *(each.grad for each in model.parameters()),
            torch.get_rng_state(),
        ]
        return state, recorder

    (plain, _), (watched, recorder) = train(False), train(True)
    assert all(map(torch.equal, plain, watched))
    run = recorder.run
    assert len(run.loss) == 20
    if not wrapped:
        assert sums(run) and run.weights.shape == (5, 8)
        assert not np.array_equal(run.weights[0], run.weights[-1])  # snapshots are copies


@pytest.mark.parametrize("dtype", ["float64", "float32", "float16", "bfloat16"])
@pytest.mark.parametrize("shape", [(-1,), (-1, 1)])
def test_a_class_with_functional_activations(torch, dtype, shape):
    class Net(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.out, self.hidden = torch.nn.Linear(6, 1), torch.nn.Linear(1, 6)

        def forward(self, x):
            return self.out(torch.relu(self.hidden(x))).squeeze(-1)

    x = torch.tensor(X, dtype=getattr(torch, dtype)).reshape(shape).requires_grad_()
    run = animate.Recorder(x, torch.tensor(Y), Net().to(x.dtype)).run
    assert run.activations.shape == (1, 6, 256) and run.activations.min() >= 0


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_traced_module_gives_its_fit(torch):
    model = torch.nn.Sequential(
        torch.nn.Linear(1, 4), torch.nn.BatchNorm1d(4), torch.nn.Linear(4, 1)
    ).eval()
    traced = torch.jit.trace(model, torch.ones(3, 1))
    assert np.allclose(*(animate.Recorder(X, Y, each).run.fit for each in (model, traced)))


def test_units_that_do_not_sum_are_not_offered(torch):
    torch.manual_seed(0)
    nn = torch.nn
    assert (
        animate.Recorder(
            X, Y, nn.Sequential(nn.Linear(1, 4), nn.Linear(4, 1), nn.Tanh())
        ).run.weights
        is None
    )


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
@pytest.mark.parametrize("way", ["partial_fit", "warm_start", "pipeline"])
def test_scikit_learn(way):
    optional("sklearn")
    from sklearn.neural_network import MLPRegressor
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    def train(recorded):
        model = MLPRegressor(
            hidden_layer_sizes=(7,), random_state=0, max_iter=1, warm_start=way != "partial_fit"
        )
        model = make_pipeline(StandardScaler(), model) if way == "pipeline" else model
        recorder = animate.Recorder(X, Y, model, every=4) if recorded else None
        for _ in range(10):
            (model.partial_fit if way == "partial_fit" else model.fit)(np.c_[X], Y)
            if recorder:
                recorder.step()
        return model.predict(np.c_[X]), recorder

    (plain, _), (watched, recorder) = train(False), train(True)
    run = recorder.run
    assert np.array_equal(plain, watched) and run.iterations.tolist() == [1, 4, 8, 10] and sums(run)
    assert run.final_loss == pytest.approx(np.sum((watched - Y) ** 2))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_keras(torch):
    keras = optional("keras")

    def train(recorded):
        keras.utils.set_random_seed(0)
        layers = keras.layers
        model = keras.Sequential(
            [
                keras.Input((1,)),
                layers.Dense(5, "tanh"),
                layers.BatchNormalization(),
                layers.Dropout(0.2),
                layers.Dense(1),
            ]
        )
        model.compile("adam", "mse")
        recorder = animate.Recorder(X, Y, model, every=4) if recorded else None
        model.fit(
            np.c_[X],
            Y,
            batch_size=12,
            epochs=5,
            verbose=0,
            callbacks=[recorder.callback()] if recorder else [],
        )
        return model.get_weights(), recorder

    (plain, _), (watched, recorder) = train(False), train(True)
    assert all(map(np.array_equal, plain, watched))
    assert recorder.run.iterations.tolist() == [0, 4, 8, 10] and sums(recorder.run)
