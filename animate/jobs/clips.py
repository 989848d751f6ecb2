"""One scene of a run, as a Clip or as a picture that follows a loop."""

from collections.abc import Mapping
from typing import Any

from animate.clip.clip import Clip
from animate.clip.finishing import finish
from animate.clip.footage import Footage
from animate.clip.live import Live
from animate.clip.options import Playback
from animate.errors import AnimateError
from animate.jobs.subjects import subject_of
from animate.options import choice, convert
from animate.recording.recorder import Recorder
from animate.scenes import SCENES
from animate.style.look import Look


def render(run: Any, scene: Any, options: Mapping[str, Any]) -> Clip:
    subject, scene = subject_of(run), _scene(scene)
    ((look, playback),) = finish(subject, [scene], Look.pick(options), Playback.pick(options))
    return Clip(Footage(subject, scene, look, playback))


def live(recorder: Any, scene: Any, options: Mapping[str, Any]) -> Live:
    if not isinstance(recorder, Recorder):
        raise AnimateError(f"live() takes a Recorder, not a {type(recorder).__name__}.")
    scene = _scene(scene)
    Look.pick(options)  # so that a bad one is refused now, and not inside the loop
    return Live(recorder, lambda run: render(run, scene, options))


def _scene(scene: Any) -> Any:
    return scene if hasattr(scene, "draw") else convert("scene", choice(SCENES), scene)
