"""Callbacks for frameworks that run the loop themselves."""

import sys
from typing import Any

from animate.errors import AnimateError
from animate.recording.adapters.reach import reachable
from animate.recording.callbacks.link import Link

__all__ = ["Link", "for_model"]


def for_model(model: Any, link: Link) -> Any:
    """The callback of the framework that the model is from, or else of the one that is imported."""
    used = {kind.__module__ for _, thing in reachable(model) for kind in type(thing).__mro__}
    for packages in ({name.partition(".")[0] for name in used}, sys.modules):
        for package in ("lightning", "pytorch_lightning"):
            if package in packages:
                from animate.recording.callbacks.lightning import stepping

                return stepping(package, link)
        if "keras" in packages:
            from animate.recording.callbacks.keras import Stepping

            return Stepping(link)
    raise AnimateError(
        "recorder.callback() is for Keras and Lightning, and neither is imported. "
        "In a loop of your own, call recorder.step() after each update."
    )
