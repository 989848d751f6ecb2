"""The class that draws a scene for the kind of run at hand."""

from collections.abc import Callable
from pkgutil import resolve_name

from animate.model.run import Run
from animate.scenes import SCENES
from animate.scenes.base import Scene
from animate.scenes.facts import is_curve
from animate.scenes.planes import PLANES
from animate.style.look import Look

Maker = Callable[[Run, Look], Scene]


def scene_of(name: str, run: Run, look: Look) -> Scene:
    """`name` is one of SCENES, or "parts": the hidden units without their sum."""
    path = SCENES.get(name, "animate.scenes.curves.units:Parts")
    if not is_curve(run):
        path = (
            "animate.scenes.planes.units:UnitTiles" if name == "parts" else PLANES.get(name, path)
        )
    elif name == "fit" and run.about.hidden == () and run.history:
        path = "animate.scenes.curves.line:Line"
    make: Maker = resolve_name(path)
    return make(run, look)
