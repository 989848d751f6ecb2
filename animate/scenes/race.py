"""Runs that differ only in how they step, on one shared loss surface."""

import numpy as np

from animate.marks.box import Box
from animate.marks.legend import Legend, line_entry
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed, Scene, together
from animate.scenes.compare import Compared, Losses, Panels
from animate.scenes.facts import check_parameters
from animate.scenes.landscape import Landscape
from animate.scenes.surface import surface
from animate.scenes.terrain import Walker, place_terrain
from animate.style.look import Look


def race_or_panels(runs: Comparison, look: Look) -> Scene:
    first, *others = runs.values()
    if all(_same_ground(first, other) for other in others):
        return Race(runs, look)
    return Panels(runs, look, Landscape)


def _same_ground(one: Run, other: Run) -> bool:
    """Whether two runs have the same data, the same network and the same start."""
    a, b = (check_parameters(run, "landscape") for run in (one, other))
    pairs = [
        (one.data.x, other.data.x),
        (one.y, other.y),
        (a.parameters[0], b.parameters[0]),
        *zip(vars(a.scaling).values(), vars(b.scaling).values()),
    ]
    return a.architecture == b.architecture and all(np.array_equal(*pair) for pair in pairs)


class _UnnamedLosses(Losses):
    naming = False  # the legend over the surface names them


class Race(Compared):
    def __init__(self, runs: Comparison, look: Look) -> None:
        super().__init__(runs, look)
        self.land = surface(list(runs.values()))
        self.alt = look.say("race.alt", count=len(runs))
        self._losses = _UnnamedLosses(runs, look.without_axes())

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        walkers = [
            Walker(
                label,
                self.names[label],
                run.history.iterations,
                self.inks[label],
                self.theme.dash(number),
            )
            for number, (label, run) in enumerate(self.runs.items())
            if run.history
        ]
        entries = [line_entry(each.name, each.colour, dash=each.dash) for each in walkers]
        legend = Legend(self.letter, entries, box.width)
        left, right = box.inset(top=legend.height + 4).halves(0.55 if box.wide else 0.64, 30)
        return together(
            place_terrain(self, self.land, walkers, left, panel),
            self._losses.place(right, Panel(detail="brief")),
            still=legend.at(box),
        )
