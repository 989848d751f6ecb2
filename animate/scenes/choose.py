"""The scene that a name, or a user's object, stands for."""

import functools
from pkgutil import resolve_name
from typing import Any

from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.scenes import SCENES
from animate.scenes.base import Scene
from animate.style.look import Look


def make_scene(scene: Any, subject: Run | Comparison, look: Look) -> Scene:
    if isinstance(scene, str):
        make = resolve_name(SCENES[scene])
    else:
        from animate.scenes.custom import Custom

        make = functools.partial(Custom, scene)
    if isinstance(subject, Run):
        return make(subject, look)
    from animate.scenes import compare

    if scene == "loss":
        return compare.Losses(subject, look)
    return (
        compare.Both(subject, look) if scene == "overview" else compare.Panels(subject, look, make)
    )
