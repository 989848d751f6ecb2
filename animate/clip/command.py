"""The command that is kept inside a picture. Pictures are published, so it names no file."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from animate.clip.options import Playback
from animate.model.comparison import Comparison, members
from animate.model.run import Run
from animate.style.look import Look

IN_PYTHON = "animate.render(...) in Python"
ON_THE_COMMAND_LINE = "python -m animate"


def command(
    subject: Run | Comparison, scene: Any, look: Look, playback: Playback, words: Sequence[str] = ()
) -> str:
    """`words` are further options. TABLE and FONT stand where the user's files were named."""
    training = [] if "--lesson" in words else _training(subject)  # a lesson sets its own
    if training is None or not isinstance(scene, str) or not isinstance(look.theme, str):
        return IN_PYTHON
    if look.font and _is_a_path(look.font):
        look = replace(look, font="FONT")
    scenes = [] if "--scene" in words else ["--scene", scene]
    options = [*training, *scenes, *look.arguments(), *playback.arguments(), *words]
    return f"{ON_THE_COMMAND_LINE} {shlex.join(options)}"


def _training(subject: Run | Comparison) -> list[str] | None:
    """The words that train all of the subject, if one command did."""
    first, *others = (run.about.arguments for run in members(subject).values())
    if first is None or any(each != first for each in others):
        return None
    if isinstance(subject, Comparison) and subject.key is None:
        return None
    words = [str(word) for word in first]
    if words and not re.fullmatch(r"-|--[a-z0-9-]+(=.*)?", words[0], re.DOTALL):
        words[0] = "TABLE"
    return words


def _is_a_path(font: str) -> bool:
    return bool(PurePath(font).suffix) or "/" in font or "\\" in font
