"""Following Lightning's `Trainer`: its updates, and the losses that its steps give."""

import sys
from collections.abc import Mapping
from typing import Any

from animate.recording.callbacks.link import Link


def stepping(package: str, link: Link) -> Any:
    """Lightning is published under two names, and each accepts only its own Callback."""
    return type("Stepping", (_Hooks, sys.modules[package].Callback), {})(link)


class _Hooks:
    def __init__(self, link: Link) -> None:
        self._link = link

    def on_train_start(self, trainer: Any, module: Any) -> None:
        self._step: int = trainer.global_step
        self._losses: list[float] = []  # of the batches that the next update accumulates

    def on_train_batch_end(self, trainer: Any, module: Any, outputs: Any, *batch: Any) -> None:
        loss: Any = outputs.get("loss") if isinstance(outputs, Mapping) else outputs
        if hasattr(loss, "item") and loss.numel() == 1:
            # Lightning has divided it among the batches that it accumulates.
            self._losses.append(loss.item() * trainer.accumulate_grad_batches)
        if trainer.global_step == self._step:
            return
        if self._losses:
            self._link.loss.add(self._link.advance(0), sum(self._losses) / len(self._losses))
        self._link.advance(trainer.global_step - self._step)
        self._step, self._losses = trainer.global_step, []

    def on_validation_end(self, trainer: Any, module: Any) -> None:
        if not trainer.sanity_checking and "val_loss" in trainer.callback_metrics:
            loss = trainer.callback_metrics["val_loss"]
            self._link.validation_loss.add(self._link.advance(0), loss)
