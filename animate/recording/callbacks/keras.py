"""Following Keras' `fit`: its updates, its losses and its validation points."""

import inspect
from contextlib import suppress
from typing import Any

import keras

from animate.errors import AnimateError
from animate.recording.callbacks.link import Link

_EPOCHS = 10  # with fewer, a loss for each epoch makes no curve, and each batch's is drawn


class Stepping(keras.callbacks.Callback):  # type: ignore[misc]
    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link

    def on_train_begin(self, logs: Any = None) -> None:
        # Batches are counted here, for on JAX reading the optimizer's count is slow.
        optimizer = getattr(self.model.optimizer, "inner_optimizer", self.model.optimizer)
        self._accumulated = getattr(optimizer, "gradient_accumulation_steps", None) or 1
        self._batches = int(optimizer.variables[0].numpy()) if self._accumulated > 1 else 0
        self._take_validation_points()

    def _take_validation_points(self) -> None:
        """Keras does not tell a callback of them, so they are read from `fit`'s own arguments."""
        frame = inspect.currentframe()
        while frame and "validation_split" not in frame.f_code.co_varnames:
            frame = frame.f_back
        arguments = frame.f_locals if frame else {}
        held = arguments.get("validation_data")
        if isinstance(held, tuple | list) and len(held) >= 2 and hasattr(held[0], "shape"):
            split = len(arguments["x"]) + len(held[0]) if arguments["validation_split"] else None
            with suppress(AnimateError):  # they are not of the form that the Recorder was given
                self._link.hold_out((held[0], held[1]), split)

    def on_epoch_begin(self, epoch: int, logs: Any = None) -> None:
        self._start = self._now = self._link.advance(0)
        self._done, self._total = 0, 0.0  # this epoch's batches, and the sum of their losses

    def on_train_batch_end(self, batch: int, logs: Any = None) -> None:
        # Under steps_per_execution, several batches have passed, and the last may not exist.
        steps = self.params.get("steps")
        done = min(batch + 1, steps or batch + 1)
        passed, self._done = done - self._done, done
        wanted = not self._by_epoch or self._now == 0  # the curve starts at iteration 0
        if wanted and "loss" in (logs or {}) and (done != steps or done == passed):
            # Keras logs the epoch's running mean. The last batch is left out: it may be smaller.
            total = float(logs["loss"]) * done
            self._link.loss.add(self._now, (total - self._total) / passed)
            self._total = total
        before, self._batches = self._batches, self._batches + passed
        updates = self._batches // self._accumulated - before // self._accumulated
        # On JAX, asking for `self.model` is what brings its weights up to date.
        self._now = self._link.advance(updates, lambda: self.model)

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        logs = logs or {}
        if self._by_epoch and "loss" in logs:
            # It is a mean over the states that the epoch's updates started from.
            self._link.loss.add(max(self._start, (self._start + self._now - 1) // 2), logs["loss"])
        if "val_loss" in logs:
            self._link.validation_loss.add(self._now, logs["val_loss"])

    @property
    def _by_epoch(self) -> bool:
        return bool(self.params.get("epochs", 0) >= _EPOCHS)
