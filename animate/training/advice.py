"""What to tell someone whose training diverged. A rate is suggested only after it was tried."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from animate.progress import Report
from animate.training.recipe import Job, Recipe, choose
from animate.training.trainer import descend

_TRIES = 12


def steady_rate(jobs: Sequence[Job], diverged_at: float, report: Report) -> float | None:
    """A lower rate at which each job settles, if one is found."""
    rate = min(diverged_at / 10, 1)
    for _ in range(_TRIES):
        rate = float(f"{rate:.2g}")
        if not rate:
            break
        # Chosen anew, as they would be for the command that is suggested.
        trials = [Job(problem, replace(options, learning_rate=rate)) for problem, options in jobs]
        if all(_settles(job, recipe, report) for job, recipe in zip(trials, choose(trials))):
            return rate
        rate /= 10
    return None


@np.errstate(all="ignore")
def _settles(job: Job, recipe: Recipe, report: Report) -> bool:
    """Whether the loss never leaps far above its start, ends below it, and has stopped bouncing."""
    losses = []
    for iteration, step in enumerate(descend(job.problem.data, recipe)):
        losses.append(step.loss)
        if step.loss > 3 * losses[0]:
            return False
        report(f"trying a rate of {recipe.rate.peak:g}", iteration / recipe.iterations)
    if len(losses) <= recipe.iterations:
        return False
    ending = np.array(losses[-max(2, len(losses) // 10) :])
    if ending.mean() >= losses[0]:
        return False
    if recipe.batch < len(job.problem.data.y):
        return True  # batches bounce at any rate
    return bool(np.diff(ending).max() < 1e-3 * ending[-1])
