"""The numbers that stand beside a title."""

import math
from typing import NamedTuple

from animate.model.run import Run
from animate.style.look import Look
from animate.style.numbers import figure, share


class Reading(NamedTuple):
    name: str
    value: str


def counter(run: Run, look: Look, step: int, loss: float | None = None) -> list[Reading]:
    """The losses are those that a plot of the loss draws. `loss` is in place of the first."""
    tracks = run.loss_tracks
    score = run.scores[int(run.shown.searchsorted(step))]
    if loss is None:
        loss = tracks.training.at(step) if tracks.own else score.loss
    readings = [
        Reading(look.say("iteration"), f"{step:,}"),
        Reading(look.say(loss_name(run)), _loss(loss)),
    ]
    if tracks.held_out:
        known = step >= tracks.held_out.iterations[0]
        held = tracks.held_out.at(step) if known else math.nan
        name = "held-out error" if loss_name(run) == "squared error" else "held-out loss"
        readings.append(Reading(look.say(name), _loss(held)))
    if score.holdout_accuracy is not None:
        readings.append(Reading(look.say("held-out accuracy"), share(score.holdout_accuracy)))
    elif score.accuracy is not None:
        readings.append(Reading(look.say("accuracy"), share(score.accuracy)))
    return readings


def loss_name(run: Run) -> str:
    """Where a user has a loss of their own and ours is shown, ours is named for what it is."""
    if run.about.own_loss and not run.loss_tracks.own:
        return "squared error" if run.classes is None else "cross-entropy"
    return "loss"


def _loss(value: float) -> str:
    return figure(value) if math.isfinite(value) else "–"
