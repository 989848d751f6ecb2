"""The defaults that depend on the data, and on what else was asked for."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.model.activations import ACTIVATIONS
from animate.model.data import Data
from animate.model.history import Architecture, Scaling
from animate.training import rates, scaling, work
from animate.training.initializers import INITIALIZERS, Ground
from animate.training.options import NO_HIDDEN_LAYER, TrainingOptions
from animate.training.problem import Problem
from animate.training.rates import Rate
from animate.training.survey import REACH, UNITS, Layout, survey
from animate.training.tether import ROUND, Tether, tether_for, units_around

CLASSIC_RATE = 0.002
ITERATIONS = 3_000
LINE_ITERATIONS = 200
FULL_BATCH = 1_000  # up to this many rows, every update sees them all
BATCH = 512

_MANY_INPUTS, _THEIR_UNITS = 5, 60
_ADAPTIVE = ("adam", "rmsprop")


class Job(NamedTuple):
    problem: Problem
    options: TrainingOptions


@dataclass(frozen=True, eq=False)
class Recipe:
    """Everything that decides a training's course, with nothing left open."""

    architecture: Architecture
    scaling: Scaling
    init: str
    start: Floats  # the parameters
    optimizer: str
    rate: Rate
    iterations: int
    batch: int
    gradient: str
    l2: float | None  # None: chosen while training
    tether: Tether | None  # if so, it is the decay that was chosen
    seed: int
    classic: bool
    remarks: tuple[str, ...]


class _Manner(NamedTuple):
    """What compared runs must share, or they would differ in more than the one option."""

    classic: bool
    line: bool  # the model has two parameters
    grows: bool  # the rate does
    units: int  # unless --hidden says otherwise
    tether: Tether | None


def choose(jobs: Sequence[Job]) -> list[Recipe]:
    """A recipe for each of some jobs that are compared, or for one. Refuses too much work."""
    classic = all(map(_is_classic, jobs))
    line = all(map(_is_line, jobs))
    grows = all(job.options.optimizer in (None, *_ADAPTIVE) for job in jobs)
    scalings = [_scaling(job.problem.data, classic, line) for job in jobs]
    layouts = [
        Layout(UNITS, REACH) if classic else _layout(job, scaled)
        for job, scaled in zip(jobs, scalings)
    ]
    tethers = {_tether(job, scaled) for job, scaled in zip(jobs, scalings)}
    tether = tethers.pop() if len(tethers) == 1 else None
    units = max(layout.units for layout in layouts)
    if tether == ROUND:
        units = units_around(len(jobs[0].problem.data.inputs))
    manner = _Manner(classic, line, grows, units, tether)
    return [
        _recipe(job, scaled, layout, manner) for job, scaled, layout in zip(jobs, scalings, layouts)
    ]


def _is_classic(job: Job) -> bool:
    """Whether to train as the tutorial does: raw x, N(0, 1) weights, plain descent, a fixed rate.

    Its rate is at the edge of stability, so any change to the problem needs a rate of its own.
    """
    problem, options = job
    if not problem.tutorial or options.optimizer not in (None, "sgd"):
        return False
    if options.hidden == NO_HIDDEN_LAYER:
        return False
    return options.learning_rate is not None or (
        options.hidden in (None, (UNITS,))
        and options.activation == "sigmoid"
        and options.batch is None
        and options.l2 in (None, 0)
        and problem.data.holdout_x is None
    )


def _is_line(job: Job) -> bool:
    data = job.problem.data
    return job.options.hidden == NO_HIDDEN_LAYER and len(data.inputs) == data.task.outputs == 1


def _scaling(data: Data, classic: bool, line: bool) -> Scaling:
    if classic and data.inputs[0].scale == "linear":
        return Scaling.none(1)
    return scaling.for_a_line(data) if line else scaling.for_a_network(data)


def _layout(job: Job, scaled: Scaling) -> Layout:
    data, hidden = job.problem.data, job.options.hidden
    if len(data.inputs) > 1:
        return Layout(_THEIR_UNITS if len(data.inputs) >= _MANY_INPUTS else UNITS, REACH)
    if data.classes is not None or hidden == NO_HIDDEN_LAYER:
        return Layout(UNITS, REACH)
    x, y = scaled.x(data.x)[:, 0], scaled.y(data.y)
    if abs(ACTIVATIONS[job.options.activation].value(np.array(1e3))) > 1:
        return survey(x, y, most=UNITS)  # a unit that never levels off cannot turn more sharply
    return survey(x, y) if hidden is None else survey(x, y, most=hidden[0])


def _tether(job: Job, scaled: Scaling) -> Tether | None:
    """Its numbers suit the default network, trained in the default way."""
    data, options = job.problem.data, job.options
    by_default = (
        options.hidden is None
        and options.activation == "sigmoid"
        and options.init in (None, "spread")
        and options.optimizer in (None, *_ADAPTIVE)
        and options.l2 in (None, "auto")
    )
    if data.classes is None or not by_default:
        return None
    return tether_for(scaled.x(data.x), data.y)


def _recipe(job: Job, scaled: Scaling, layout: Layout, manner: _Manner) -> Recipe:
    data, options = job.problem.data, job.options
    if options.gradient == "shared-bias" and data.task.outputs > 1:
        raise AnimateError(
            f"--gradient shared-bias is a rule for one output, and {data.output.name} has "
            f"{data.task.outputs} classes. Leave it out."
        )
    hidden = () if options.hidden == NO_HIDDEN_LAYER else options.hidden or (manner.units,)
    architecture = Architecture.plain(
        len(data.inputs), hidden, data.task.outputs, options.activation
    )
    rows = len(data.y)
    batch = min(rows, options.batch or (rows if rows <= FULL_BATCH or manner.line else BATCH))
    iterations = options.iterations or (LINE_ITERATIONS if manner.line else ITERATIONS)
    work.check_updates(architecture, batch, iterations)

    init = options.init or ("normal" if manner.classic else "spread")
    x, y, start = scaled.x(data.x), scaled.y(data.y), np.zeros(architecture.count)
    classes, around = data.classes is not None, manner.tether is not None
    random = deepcopy(job.problem.random)
    ground = Ground(x, y, layout.reach, classes, manner.classic, around, random)
    INITIALIZERS[init](architecture.network(start), ground)

    optimizer = options.optimizer or ("sgd" if manner.classic or manner.line else "adam")
    if manner.classic or options.learning_rate:
        rate = Rate(options.learning_rate or CLASSIC_RATE, fixed=manner.classic or manner.line)
    elif optimizer in _ADAPTIVE and not manner.line:
        pull = rates.leverage(architecture.network(start), x)
        rate = rates.for_adaptive(optimizer, pull, rows, batch)
        if manner.grows:
            rate = rates.growing(rate, iterations, layout.explained, data.task)
    else:
        steepest = rates.curvature(data.task, architecture, start, x)
        if hidden:
            rate = rates.for_descent(steepest, rows, batch)
        else:
            rate = rates.for_a_bowl(optimizer, steepest, rows, batch)

    l2 = options.l2
    if l2 is None:
        l2 = 0.0 if manner.classic or not hidden else "auto"
    return Recipe(
        architecture,
        scaled,
        init,
        start,
        optimizer,
        rate,
        iterations,
        batch,
        options.gradient,
        None if l2 == "auto" else l2,
        manner.tether,
        options.seed,
        manner.classic,
        _remarks(data, options, manner),
    )


def _remarks(data: Data, options: TrainingOptions, manner: _Manner) -> tuple[str, ...]:
    if options.hidden is not None or manner.units == UNITS:
        return ()
    if len(data.inputs) == 1:
        reason = f"the data has more detail than {UNITS} can follow"
    else:
        reason = f"there are {len(data.inputs):,} inputs"
    return (f"Chose {manner.units} hidden units, as {reason}. --hidden sets another number.",)
