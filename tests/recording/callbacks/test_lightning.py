import pytest
from helpers import optional

import animate

torch = optional("torch")
nn = torch.nn
pytestmark = pytest.mark.filterwarnings("ignore")

X = torch.linspace(0, 6, 20)[:, None]
Y = X.sin()
QUIET = dict.fromkeys(
    ("logger", "enable_checkpointing", "enable_progress_bar", "enable_model_summary"), False
)


@pytest.mark.parametrize(
    ("package", "accumulated", "updates"), [("lightning", 2, 6), ("pytorch_lightning", 1, 10)]
)
def test_updates_are_counted_and_nothing_is_changed(package, accumulated, updates):
    lightning = optional(package)

    class Module(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.network = nn.Sequential(nn.Linear(1, 5), nn.Tanh(), nn.Linear(5, 1))

        def training_step(self, batch, number):
            return nn.functional.mse_loss(self.network(batch[0]), batch[1])

        def validation_step(self, batch, number):
            self.log("val_loss", self.training_step(batch, number))

        def configure_optimizers(self):
            return torch.optim.Adam(self.parameters(), 0.03)

    ends = []
    for recording in (False, True):
        torch.manual_seed(0)
        module = Module()
        recorder = animate.Recorder(X, Y, module) if recording else None
        callbacks = [recorder.callback()] if recorder else []
        batches = torch.utils.data.DataLoader(list(zip(X, Y)), batch_size=4)
        lightning.Trainer(
            max_epochs=2, accumulate_grad_batches=accumulated, callbacks=callbacks, **QUIET
        ).fit(module, batches, batches)
        ends.append(module.state_dict().values())
    run = recorder.run
    assert all(map(torch.equal, *ends)) and run.iterations.tolist() == list(range(updates + 1))

    first = slice(4 * accumulated)
    errors = run.predict(X[first], iteration=0) - run.y[first]
    assert run.loss[0] == pytest.approx((errors**2).mean(), rel=1e-5)
    held_out = run.loss_tracks.held_out
    assert held_out.iterations.tolist() == [updates // 2, updates]
    assert held_out.values[-1] == pytest.approx(run.final_loss / 20, rel=1e-5)
