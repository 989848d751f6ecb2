"""Giving each scene of a job the finishing options that have a meaning in it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from animate.clip.canvas import Canvas
from animate.clip.options import Playback
from animate.clip.timeline import Timeline
from animate.errors import AnimateError
from animate.marks.kinds import Mark, Text
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.options import flag, suggestion
from animate.scenes.base import sparse
from animate.scenes.choose import make_scene
from animate.style import names
from animate.style.look import Look

_LOOKED_AT = 8  # frames, besides the end of each stage
_NAMING = ("legend", "tag", "reading name", "run name")  # the roles of text that names a thing


def finish(
    subject: Run | Comparison, scenes: Sequence[Any], look: Look, playback: Playback
) -> list[tuple[Look, Playback]]:
    """The options for each scene. One that would change none of the pictures is refused.

    The axis options are for the data's axes, and for those of the loss only if it is drawn alone.
    """
    looks = _looks(scenes, look)
    if look.label or look.color or look.xlim or look.ylim:
        _check_meaning(subject, scenes, look)
    if not playback.note:
        return [(each, playback) for each in looks]
    follow = [
        make_scene(scene, subject, each).follows_training for scene, each in zip(scenes, looks)
    ]
    silent = replace(playback, note=()) if any(follow) else playback  # else the scene says why not
    return [(each, playback if follows else silent) for each, follows in zip(looks, follow)]


def _looks(scenes: Sequence[Any], look: Look) -> list[Look]:
    alone = all(scene == "loss" for scene in scenes)
    return [look.without_axes() if scene == "loss" and not alone else look for scene in scenes]


def _check_meaning(subject: Run | Comparison, scenes: Sequence[Any], look: Look) -> None:
    """Each option is tried with a value that cannot be a picture's own, and looked for there."""
    plain = replace(look, label=(), color=(), xlim=None, ylim=None)

    def drawn(**changes: Any) -> Iterator[Mark]:
        for scene, each in zip(scenes, _looks(scenes, replace(plain, **changes))):
            yield from _some_marks(subject, scene, each)

    def relabels(name: str) -> bool:
        marks = drawn(label={name: "§§"})
        return any(isinstance(mark, Text) and "§§" in mark.text for mark in marks)

    def recolours(name: str) -> bool:
        return any("#010203" in _inks(mark) for mark in drawn(color={name: "#010203"}))

    for name, _ in look.label:
        if not relabels(name):
            raise _unknown("label", name, list(filter(relabels, _named(drawn()))))
    for name, _ in look.color:
        if not recolours(name):
            known = filter(recolours, [*_named(drawn()), *names.THEME_INKS])
            raise _unknown("color", name, list(known))
    for option in ("xlim", "ylim"):
        if (ends := getattr(look, option)) is not None:
            wider = (ends[0], 2 * ends[1] - ends[0])
            if all(map(_same, drawn(**{option: ends}), drawn(**{option: wider}))):
                raise AnimateError(
                    f"{flag(option)} has no meaning here: no picture has such an axis of the "
                    "data. Leave it out, or use a scene such as fit."
                )


def _some_marks(subject: Run | Comparison, scene: Any, look: Look) -> Iterator[Mark]:
    made = make_scene(scene, subject, look)
    timeline = Timeline(made.beats(0.1), 10)
    title = made.title if look.title is None else look.title
    canvas = Canvas(made, timeline.frames, title, look.size)
    yield from canvas.still
    ends = [stage[-1] for stage in timeline.stages()[:20]]
    for position in [*sparse(len(timeline.frames), _LOOKED_AT).tolist(), *ends]:
        yield from canvas.moving(position)


def _inks(mark: Mark) -> tuple[str | None, ...]:
    return (mark.colour,) if isinstance(mark, Text) else (mark.fill, mark.stroke)


def _same(a: Mark, b: Mark) -> bool:
    if isinstance(a, Text) or isinstance(b, Text):
        return isinstance(a, Text) and isinstance(b, Text) and a.text == b.text
    return a.points.tobytes() == b.points.tobytes()


def _named(marks: Iterator[Mark]) -> list[str]:
    texts = (mark for mark in marks if isinstance(mark, Text) and mark.role in _NAMING)
    return list(
        dict.fromkeys(mark.key if isinstance(mark.key, str) else mark.text for mark in texts)
    )


def _unknown(option: str, name: str, known: Sequence[str]) -> AnimateError:
    choices = ", ".join(dict.fromkeys(known)) or "any label as it is written in the picture"
    return AnimateError(
        f"{flag(option)} names {name!r}, and nothing in these pictures is called that."
        f"{suggestion(name, known)} The names here include: {choices}."
    )
