import threading

import numpy as np
import pytest
from helpers import optional

import animate

torch = optional("torch")
nn, functional = torch.nn, torch.nn.functional

X = torch.linspace(0, 6, 24)[:, None]
Y = X.sin()
PLANE = torch.tensor(np.random.default_rng(0).normal(size=(60, 2))).float()
LABELS = (PLANE[:, 0] > PLANE[:, 1]).long()


def train(make, x=X, y=Y, loss_of=functional.mse_loss, given=lambda model: model, **options):
    """Trains twice, checks that recording changed nothing, and returns the run and the model."""
    ends = []
    for recording in (False, True):
        torch.manual_seed(0)
        model = make()
        optimizer = torch.optim.Adam(model.parameters(), 0.03)
        recorder = animate.Recorder(x, y, given(model), **options) if recording else None
        for _ in range(30):
            optimizer.zero_grad()
            loss = loss_of(model(x), y)
            loss.backward()
            optimizer.step()
            if recorder:
                recorder.step(loss)
        run = recorder.run if recorder else None
        grads = [each.grad for each in model.parameters() if each.grad is not None]
        modes = torch.tensor([each.training for each in model.modules()])
        ends.append([*model.state_dict().values(), *grads, modes, torch.get_rng_state()])
    assert all(map(torch.equal, *ends)) and not nn.modules.module._global_forward_pre_hooks
    return run, model.eval()


def outputs(model, x):
    return model(torch.tensor(x).float().reshape(len(x), -1)).detach().numpy()


def stack(*middle, inputs=1, outputs=1, last=()):
    return nn.Sequential(nn.Linear(inputs, 8), *middle, nn.Linear(8, outputs), *last)


@pytest.mark.parametrize("given", [lambda model: model, lambda model: lambda x: model(x)])
def test_batch_norm_and_dropout_are_sampled_in_eval_mode(given):
    run, model = train(
        lambda: stack(nn.BatchNorm1d(8), nn.Tanh().eval(), nn.Dropout()), given=given
    )
    assert run.history is None and run.fit[-1] == pytest.approx(outputs(model, run.grid)[:, 0])
    total = run.bias[:, None] + np.einsum("th,thg->tg", run.weights, run.activations)
    assert total == pytest.approx(run.fit, abs=1e-5) and len(run.loss) == 30


@pytest.mark.parametrize(
    ("layer", "name"),
    [
        (nn.Sigmoid, "sigmoid"),
        (nn.ReLU, "relu"),
        (nn.LeakyReLU, "leaky-relu"),
        (lambda: nn.LeakyReLU(0.2), "leaky-relu-0.2"),
        (nn.GELU, "exact-gelu"),
        (lambda: nn.GELU("tanh"), "gelu"),
        (nn.SiLU, "silu"),
        (nn.ELU, "elu"),
        (nn.SELU, "selu"),
        (nn.Mish, "mish"),
        (nn.Softplus, "softplus"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_dense_layers_are_kept(layer, name):
    run, model = train(lambda: stack(nn.Tanh(), nn.Linear(8, 8), layer(), nn.Dropout(0.1)))
    assert run.history.architecture.activations == ("tanh", name, "linear")
    assert np.array_equal(run.layers()[1][0], model[2].weight.detach().T)
    assert run.predict([-3, 9]) == pytest.approx(outputs(model, [-3, 9])[:, 0], abs=1e-5)


@pytest.mark.parametrize("scene", ["network", "centres", "landscape", "backprop", "units"])
def test_the_scenes_that_need_weights(scene):
    run, _ = train(lambda: stack(nn.SiLU()), every=10)
    assert animate.render(run, scene).frame(-1).std() > 0


class Scaled(nn.Module):
    def __init__(self):
        super().__init__()
        self.out, self.hidden = nn.Linear(6, 1, bias=False), nn.Linear(1, 6)

    def forward(self, x):
        return 40 + 10 * self.out(torch.sin(self.hidden((x - 3) / 2)))


def test_scaling_inside_the_model_is_folded_into_the_layers():
    run, model = train(Scaled)
    (w1, b1), (w2, b2) = run.layers()
    by_hand = np.sin(X.numpy() @ w1 + b1) @ w2 + b2
    assert by_hand == pytest.approx(outputs(model, X.numpy()), abs=1e-3)


class Skipping(nn.Module):
    """Its short cut starts at zero, so at first it looks like a plain stack."""

    def __init__(self):
        super().__init__()
        self.layers, self.skip = stack(nn.Tanh()), nn.Parameter(torch.zeros(1))

    def forward(self, x):
        return self.layers(x) + self.skip * x


def test_a_model_that_is_more_than_its_layers_keeps_neither_them_nor_units():
    run, model = train(Skipping)
    assert run.history is None and run.weights is None and len(run.shown) > 20
    assert run.fit[-1] == pytest.approx(outputs(model, run.grid)[:, 0])


class Noisy(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers, self.noise = stack(nn.Tanh()), 1.0

    def train(self, mode=True):
        self.noise = float(mode)
        return super().train(mode)

    def forward(self, x):
        return self.layers(x) + self.noise * torch.randn_like(x)


class Predicting(nn.Module):
    def __init__(self):
        super().__init__()
        self.hidden, self.out = nn.Linear(1, 8), nn.Linear(8, 1)

    def forward(self, x):
        return self.out(functional.dropout(self.hidden(x).tanh(), 0.5, self.training))

    def predict(self, x):
        return self.forward(x)


class Differentiating(nn.Module):
    def __init__(self):
        super().__init__()
        self.energy = stack(nn.Tanh())

    def forward(self, x):
        x = x.requires_grad_()
        return torch.autograd.grad(self.energy(x).sum(), x, create_graph=True)[0]


def normed():
    return nn.Sequential(nn.utils.parametrizations.spectral_norm(nn.Linear(1, 1)), stack(nn.Tanh()))


@pytest.mark.parametrize(
    ("make", "given"),
    [
        (Noisy, lambda model: model),
        (Noisy, lambda model: lambda x: model(x)),
        (Predicting, lambda model: model.predict),
        (Predicting, lambda model: lambda x: model.predict(x)),
        (Differentiating, lambda model: model),
        (normed, lambda model: model),
    ],
)
def test_a_model_is_recorded_as_its_own_eval_mode_has_it(make, given):
    run, model = train(make, X.clone(), given=given)
    assert run.fit[-1] == pytest.approx(outputs(model, run.grid)[:, 0], abs=1e-5)


def test_dropout_can_give_a_band():
    torch.manual_seed(0)
    model = Predicting().eval()
    band = lambda x: torch.stack([model.train()(x) for _ in range(30)]).std(0)  # noqa: E731
    low, high = animate.Recorder(X, Y, model, band=band).run.state().band
    assert (high - low > 0.1).all() and not model.training


def test_a_model_that_trains_in_another_thread_is_left_alone():
    model, other, modes = stack(nn.Tanh()), stack(nn.Dropout()), []
    other.register_forward_hook(lambda module, *_: modes.append(module.training))

    def meanwhile(*_):
        thread = threading.Thread(target=other, args=[X])
        thread.start()
        thread.join()

    model.register_forward_hook(meanwhile)
    animate.Recorder(X, Y, model)
    assert modes and all(modes)


def test_weights_loaded_after_the_last_step_are_the_last_state():
    model, best = stack(nn.Tanh()), stack(nn.Tanh())
    recorder = animate.Recorder(X, Y, model, every=1)
    recorder.step()
    model.load_state_dict(best.state_dict())
    assert recorder.run.predict(X) == pytest.approx(outputs(best, X.numpy())[:, 0], abs=1e-5)


def one_column(loss_of):
    return lambda outputs, labels: loss_of(outputs[:, 0], labels.float())


@pytest.mark.parametrize(
    "middle", [lambda: (), lambda: (nn.BatchNorm1d(8),)], ids=["kept", "sampled"]
)
@pytest.mark.parametrize(
    ("columns", "last", "loss_of"),
    [
        (1, (), one_column(functional.binary_cross_entropy_with_logits)),
        (1, (nn.Sigmoid(),), one_column(functional.binary_cross_entropy)),
        (2, (), functional.cross_entropy),
        (2, (nn.LogSoftmax(1),), functional.nll_loss),
        (3, (nn.Softmax(1),), lambda chances, labels: functional.nll_loss(chances.log(), labels)),
    ],
)
def test_classifiers(columns, last, loss_of, middle):
    make = lambda: stack(*middle(), nn.Tanh(), inputs=2, outputs=columns, last=last)  # noqa: E731
    run, model = train(make, PLANE, LABELS, loss_of)
    assert run.final_loss == pytest.approx(60 * loss_of(model(PLANE), LABELS).item(), rel=1e-4)
    activations, weights, bias = run.state().units
    total = np.einsum("hua,hk->uak", activations, weights) + bias
    assert run.accuracy[-1] > 0.9 and total == pytest.approx(run.state().grid, abs=1e-4)
    if not middle():
        assert run.about.loss_name == "mean cross-entropy"
        assert run.layers()[-1][0] == pytest.approx(model[2].weight.detach().T.numpy())


@pytest.mark.parametrize("dtype", ["float64", "float32", "float16", "bfloat16"])
@pytest.mark.parametrize("shape", [(-1,), (-1, 1)])
def test_any_precision_and_either_shape(dtype, shape):
    torch.manual_seed(0)
    x = X.to(getattr(torch, dtype)).reshape(shape).requires_grad_()
    run = animate.Recorder(x, Y, stack(nn.ReLU()).to(x.dtype)).run
    assert run.activations.shape == (1, 8, len(run.grid)) and run.history


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::FutureWarning")
def test_a_scripted_module_gives_its_fit():
    model = stack(nn.Dropout())
    scripted = torch.jit.script(model)
    fit = animate.Recorder(X, Y, scripted).run.fit[0]
    assert scripted.training
    assert fit == pytest.approx(outputs(model.eval(), np.linspace(0, 6, 256))[:, 0])


@pytest.mark.filterwarnings("ignore:Lazy modules")
def test_a_lazy_module_is_left_to_the_training_to_start():
    run, _ = train(lambda: nn.Sequential(nn.LazyLinear(4), nn.Tanh(), nn.LazyLinear(1)))
    assert run.iterations[0] == 1 and run.history


def test_the_truth_may_be_written_in_pytorch():
    run = animate.Recorder(None, None, stack(nn.Tanh()), truth=torch.exp, range=(0, 2)).run
    assert run.truth == pytest.approx(np.exp(run.grid))


def test_a_data_loader_is_refused_with_the_cure():
    dataset = torch.utils.data.TensorDataset(X, Y)
    with pytest.raises(animate.AnimateError, match=r"not a DataLoader.*\*dataset\[:\]"):
        animate.Recorder(torch.utils.data.DataLoader(dataset), None, stack())
    assert len(animate.Recorder(*dataset[:], stack()).run.y) == len(X)


def test_backprop_says_that_it_needs_a_point():
    recorder = animate.Recorder(X, None, stack(nn.Tanh()), truth=np.sin)
    with pytest.raises(animate.AnimateError, match="this run has none"):
        animate.render(recorder.run, scene="backprop")
