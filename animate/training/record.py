"""Train by a recipe, and make a Run of what happened."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from animate.arrays import Floats
from animate.model.about import About
from animate.model.run import Run
from animate.model.scores import Track
from animate.progress import Report
from animate.recording.journal import Journal
from animate.training.moments import Moments
from animate.training.problem import Problem
from animate.training.recipe import FULL_BATCH, Recipe
from animate.training.trainer import descend


@dataclass(frozen=True, eq=False)
class _Course:
    """How one training went."""

    journal: Journal
    losses: Floats  # at every iteration, until any blow-up
    holdout_losses: Floats | None  # likewise, for a small table
    l2: float  # the last
    diverged: int | None


@np.errstate(all="ignore")
def record(
    problems: Sequence[Problem],
    recipes: Sequence[Recipe],
    moments: Moments,
    about: About,
    report: Report,
) -> list[Run]:
    """A run for each recipe. One that diverges is only marked."""
    jobs = list(zip(problems, recipes))
    courses = [_train(*job, moments.wanted, report) for job in jobs]
    blow_ups = [course.diverged for course in courses if course.diverged is not None]
    if 0 < len(blow_ups) < len(courses):
        kept, moments = moments.wanted, moments.with_overshoots(blow_ups)
        if moments.wanted != kept:
            courses = [_train(*job, moments.wanted, report) for job in jobs]
    snapshots, played = moments.choose([course.journal for course in courses])

    runs = []
    for problem, recipe, course in zip(problems, recipes, courses):
        looked, iterations = course.journal.looked, np.arange(len(course.losses))
        held = course.holdout_losses
        run = course.journal.run(
            _about(about, recipe, course),
            sorted({*snapshots.intersection(looked), looked[-1]}),
            (played | moments.stills).intersection(looked),
            Track(iterations, course.losses),
            None if held is None else Track(iterations, held),
            problem.truth,
            report,
        )
        runs.append(_with_exact_losses(run, played | {looked[-1]}))
    return runs


def _train(problem: Problem, recipe: Recipe, wanted: Collection[int], report: Report) -> _Course:
    data = problem.data
    journal = Journal(data, problem.probes, recipe.architecture, recipe.scaling, len(wanted))
    sound = recipe.start.copy()  # the latest state before any blow-up
    network = recipe.architecture.network(sound)
    held_x = None
    if data.holdout_x is not None and len(data.y) <= FULL_BATCH:
        held_x = recipe.scaling.x(data.holdout_x)

    losses, holdout_losses = [], []
    for iteration, step in enumerate(descend(data, recipe)):
        losses.append(step.loss)
        sound[:] = step.parameters
        if iteration in wanted:
            journal.keep(iteration, sound)
        if held_x is not None and data.holdout_y is not None:
            outputs = recipe.scaling.restore(network.forward(held_x).prediction)
            holdout_losses.append(data.task.loss(outputs, data.holdout_y))
        if iteration % 16 == 0:
            report("training", iteration / recipe.iterations)
    if iteration not in wanted:
        journal.keep(iteration, sound)
    held = np.array(holdout_losses) if holdout_losses else None
    diverged = iteration + 1 if iteration < recipe.iterations else None
    return _Course(journal, np.array(losses), held, step.l2, diverged)


def _about(about: About, recipe: Recipe, course: _Course) -> About:
    hidden, remarks = recipe.architecture.sizes[1:-1], recipe.remarks
    if recipe.tether:
        reason = recipe.tether.reason
        remarks += (f"Chose a weight decay towards the start, as {reason}. --l2 0 turns it off.",)
    elif recipe.l2 is None:
        remarks += (f"Chose a weight decay of {course.l2:.2g} from the data. --l2 0 turns it off.",)
    return replace(
        about,
        hidden=hidden,
        activation=recipe.architecture.activations[-2] if hidden else None,
        optimizer=recipe.optimizer,
        learning_rate=recipe.rate.peak,
        rate_fixed=recipe.rate.fixed,
        iterations=recipe.iterations,
        init=recipe.init,
        gradient=recipe.gradient,
        batch=recipe.batch,
        l2=course.l2,
        l2_auto=recipe.l2 is None,
        seed=recipe.seed,
        classic=recipe.classic,
        diverged=course.diverged,
        remarks=remarks,
    )


def _with_exact_losses(run: Run, played: set[int]) -> Run:
    """The states that are played were scored on all the rows, where a batch gave an estimate."""
    losses = run.loss.copy()
    for iteration, loss in zip(run.shown.tolist(), run.scores.loss):
        if iteration in played:
            losses[iteration] = loss
    return replace(run, track=Track(run.loss_iterations, losses))
