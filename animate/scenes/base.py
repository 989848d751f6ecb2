"""What every scene has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from animate.arrays import Floats, Ints
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, Text
from animate.marks.legend import Entry
from animate.marks.lettering import LABEL, Lettering
from animate.marks.plot import ROW, Plot
from animate.model.run import Run
from animate.scenes.beats import Beat, Moment
from animate.scenes.counter import Reading as Reading
from animate.scenes.counter import counter
from animate.scenes.excursion import Excursion
from animate.style.look import Look


@dataclass(frozen=True)
class Panel:
    """What a scene is told by the picture that it is a part of."""

    limits: Mapping[str, Axis] = field(default_factory=dict)  # in place of the scene's own
    colour: str | None = None  # of the network's curve, in place of the theme's
    detail: Literal["full", "brief"] = "full"  # a brief panel has no legend, names or headings
    excursions: Sequence[Excursion] = ()  # of its neighbours' curves, which its view follows too

    @property
    def full(self) -> bool:
        return self.detail == "full"


WHOLE = Panel()  # of a scene that has the picture to itself


@dataclass(frozen=True)
class Placed:
    """A scene, laid out. `at` may be asked for any of its moments, in any order."""

    still: Sequence[Mark]  # the marks that never move
    at: Callable[[Moment], Sequence[Mark]]  # and those that are painted over them
    plots: Mapping[str, Plot] = field(default_factory=dict)  # by name, to point into them


class Scene:
    """A way to show a run. Nothing changes it once it is made.

    The constructor refuses a run that it cannot show, and sets `title`, `alt` and `limits`. Runs
    side by side share their limits of the same name.
    """

    title: str
    alt: str
    compact = False  # it reads well in a small panel
    follows_training = True  # it has a moment for each iteration that the run shows
    staged = False  # its stages are worth a slide each

    def __init__(self, run: Run, look: Look) -> None:
        self.run, self.look = run, look
        self.theme = look.colours
        self.letter = Lettering(self.theme)
        self.limits: dict[str, Axis] = {}
        self.excursions: Sequence[Excursion] = ()

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        raise NotImplementedError

    def beats(self, tick: float) -> list[Beat]:
        """`tick` is the time of one frame of training, as --fps has it."""
        return [Beat(Moment(step), tick) for step in self.run.shown.tolist()]

    def readings(self, moment: Moment) -> list[Reading]:
        """What the counter says: where we are, and how well the model does. It may say nothing."""
        return counter(self.run, self.look, moment.step)

    def trait(self, moment: Moment) -> Floats:
        """Numbers whose changes tell how far the picture moves, to pick a filmstrip's moments."""
        state = self.run.state(moment.step)
        return self.run.task.read(state.points if len(state.points) > 9 else state.grid).ravel()

    def legend(self, panel: Panel) -> list[Entry]:
        """What a brief panel leaves unexplained, for the picture around it to say once."""
        return []

    def limits_in(self, panel: Panel) -> dict[str, Axis]:
        return {**self.limits, **panel.limits}

    def heading(self, text: str, box: Box) -> Text:
        mark = self.letter(text, box.left, box.top + ROW / 2, LABEL, room=box.width)
        return mark.meaning("heading")


def together(*parts: Placed, still: Sequence[Mark] = ()) -> Placed:
    """Several placed scenes as one."""
    return Placed(
        [*still, *(mark for part in parts for mark in part.still)],
        lambda moment: [mark for part in parts for mark in part.at(moment)],
        {name: plot for part in parts for name, plot in part.plots.items()},
    )


def sparse(count: int, most: int) -> Ints:
    """Up to `most` evenly spaced positions out of `count`, with both ends."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.int64)
