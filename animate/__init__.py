"""Show a neural network learning.

    run = animate.train()
    animate.render(run, scene="units").save("units.gif")

Each name is imported when it is first used, so that importing the package costs next to nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from animate.errors import AnimateError
from animate.version import __version__

if TYPE_CHECKING:
    from animate.api import live, made_with, publish, render, train
    from animate.clip.clip import Clip
    from animate.model.comparison import Comparison
    from animate.model.run import Run
    from animate.model.storage import load
    from animate.recording.recorder import Recorder
    from animate.style.themes import THEMES, Theme

_HOMES = {
    **dict.fromkeys(("live", "made_with", "publish", "render", "train"), "api"),
    "Recorder": "recording.recorder",
    "Comparison": "model.comparison",
    "Run": "model.run",
    "load": "model.storage",
    "Clip": "clip.clip",
    "THEMES": "style.themes",
    "Theme": "style.themes",
}

__all__ = [
    "THEMES",
    "AnimateError",
    "Clip",
    "Comparison",
    "Recorder",
    "Run",
    "Theme",
    "__version__",
    "live",
    "load",
    "made_with",
    "publish",
    "render",
    "train",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'animate' has no attribute {name!r}")
    return getattr(import_module(f"animate.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
