"""Pauses with a caption: an author's notes, and a lesson's answer."""

from collections.abc import Sequence
from dataclasses import replace

from animate.clip.pointers import Answer
from animate.errors import AnimateError
from animate.scenes.base import Scene
from animate.scenes.beats import Beat, Moment, reading_time


def position_of(iteration: int, moments: Sequence[Moment], scene: Scene) -> int:
    """Of the first moment that shows an iteration."""
    if not scene.follows_training:
        raise AnimateError(
            "This scene goes by stages and not by iterations, so --at and --note have no meaning "
            "in it. Use them with a scene such as fit, loss or units."
        )
    steps = [moment.step for moment in moments]
    if iteration not in steps:
        nearest = min(steps, key=lambda step: abs(step - iteration))
        raise AnimateError(
            f"This run does not hold iteration {iteration:,}. The nearest that it holds is "
            f"{nearest}: ask for that, or train again with --at {iteration}."
        )
    return steps.index(iteration)


def with_notes(beats: Sequence[Beat], notes: Sequence[tuple[int, str]], scene: Scene) -> list[Beat]:
    """Each note gets a beat of its own, in place of the plain one of its iteration."""
    moments = [beat.moment for beat in beats]
    pauses: dict[int, list[Beat]] = {}
    for iteration, text in notes:
        position = position_of(iteration, moments, scene)
        pause = Beat(moments[position], reading_time(text), caption=text)
        pauses.setdefault(position, []).append(pause)
    return [each for position, beat in enumerate(beats) for each in pauses.get(position, [beat])]


def with_answer(beats: Sequence[Beat], answer: Answer | None) -> list[Beat]:
    if answer is None:
        return list(beats)
    hinted = [replace(beat, caption=beat.caption or answer.hint) for beat in beats]
    return [*hinted, Beat(beats[-1].moment, reading_time(answer.text), caption=answer.text)]
