"""The scene that a name, or a user's object, stands for."""

import functools
from pkgutil import resolve_name
from typing import Any

from animate.model.comparison import Comparison, members
from animate.model.run import Run
from animate.scenes import COMPARED
from animate.scenes.base import Scene
from animate.scenes.facts import within_limits
from animate.scenes.lookup import Maker, scene_of
from animate.style.look import Look


def make_scene(scene: Any, subject: Run | Comparison, look: Look) -> Scene:
    make: Maker = functools.partial(scene_of, scene)
    if not isinstance(scene, str):
        from animate.scenes.custom import Custom

        make = functools.partial(Custom, scene)
    if scene != "loss" and (look.xlim or look.ylim):  # the loss has other axes than the data's
        runs = {label: within_limits(run, look) for label, run in members(subject).items()}
        subject = runs[""] if isinstance(subject, Run) else Comparison(runs, subject.key)
    if isinstance(subject, Run):
        return make(subject, look)
    if isinstance(scene, str) and scene in COMPARED:
        return resolve_name(COMPARED[scene])(subject, look)
    from animate.scenes.compare import Panels

    return Panels(subject, look, make)


def default_scenes(subject: Run | Comparison) -> tuple[str, ...]:
    """What is drawn when no scene is asked for."""
    runs = list(members(subject).values())
    layered = all(run.history and run.about.hidden for run in runs)
    if len(runs[0].data.inputs) > 2:
        return ("space", "loss", "fit") if layered else ("fit", "loss")
    if isinstance(subject, Comparison):
        return "fit", "loss", "overview"
    if subject.about.hidden == () and subject.history and len(subject.shown) > 1:
        return "fit", "loss", "landscape"
    return ("fit", "loss", "units") if subject.state().units else ("fit", "loss")
