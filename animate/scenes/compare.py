"""Several runs in step: a panel for each, or their losses in one plot, or both."""

import functools
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, rectangle
from animate.marks.lettering import LABEL
from animate.marks.plot import ROW
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed, Reading, Scene, together
from animate.scenes.beats import Beat, Moment
from animate.scenes.curves.fit import Fit
from animate.scenes.loss import Loss
from animate.style.look import Look
from animate.style.words import WORDS

Maker = Callable[[Run, Look], Scene]


class _Together(Scene):
    """What scenes of several runs share: the title, the labels, and one timeline for all."""

    def unite(self, runs: Comparison) -> None:
        look, key = self.look, runs.settings.get("key")
        self.runs = runs
        self.labels = [look.value(key, label) for label in runs]
        name = look.say(f"key.{key}") if f"key.{key}" in WORDS else key
        self.title = look.say("compare.title.key", key=name) if key else look.say("compare.title")
        self.alt = look.say("compare.alt", count=len(runs))
        self.steps = np.unique(np.concatenate([run.iterations for run in runs.values()]))

    def beats(self, tick: float) -> list[Beat]:
        return [Beat(Moment(step), tick) for step in self.steps.tolist()]

    def readings(self, moment: Moment) -> list[Reading]:
        return [Reading(self.look.say("iteration"), f"{moment.step:,}")]

    def trait(self, moment: Moment) -> Floats:
        sound = [run for run in self.runs.values() if not run.diverged] or [self.run]
        return np.hstack([run.fit[run.snapshot_at(moment.step)] for run in sound])


class Panels(_Together):
    def __init__(self, runs: Comparison, look: Look, make: Maker = Fit) -> None:
        super().__init__(next(iter(runs.values())), look)
        self.unite(runs)
        self._parts = parts = [make(run, look) for run in runs.values()]
        self._longest = max(parts, key=lambda part: len(part.beats(1)))
        self.follows_training = self._longest.follows_training
        sound = [part for part in parts if not part.run.diverged] or parts
        self.limits = {
            name: functools.reduce(Axis.joined, (part.limits[name] for part in sound))
            for name in parts[0].limits
        }

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        cells = box.cells(len(self._parts), 22, aspect=1.15, tallest=1.6)
        return together(*(self._panel(number, cell) for number, cell in enumerate(cells)))

    def _panel(self, number: int, cell: Box) -> Placed:
        part, colour, level = self._parts[number], self.theme.series(number), cell.top + ROW / 2
        name = self.letter(
            self.labels[number],
            cell.left,
            level,
            LABEL + 1,
            colour,
            bold=True,
            room=0.55 * cell.width,
        )
        room, run = cell.right - name.box.right - 10, part.run
        placed = part.place(cell.inset(top=ROW + 2), Panel(self.limits, colour, "brief"))
        passing = [] if run.diverged is None else placed.still

        end = part.beats(1)[-1].moment
        if not self.follows_training:
            end = end._replace(step=self._longest.beats(1)[-1].moment.step)

        def at(moment: Moment) -> list[Mark]:
            own = moment._replace(step=int(run.iterations[run.snapshot_at(moment.step)]))
            if run.diverged is not None and moment >= end:
                return self._wreck(part, cell.inset(top=ROW + 2), colour)
            (_, at), (name, loss) = part.readings(own)
            if own != moment and self.follows_training:  # it has no snapshot at this very step
                status = self.look.say("note", text=loss, note=at)
            else:
                status = f"{name} {loss}" if self.letter.width(f"{name} 0,000.00") < room else loss
            return [
                *passing,
                *placed.at(own),
                self.letter(status, cell.right, level, align=1, room=room),
            ]

        return Placed([name] if passing else [name, *placed.still], at)

    def _wreck(self, part: Scene, box: Box, colour: str) -> list[Mark]:
        """A run that has blown up has no curve left to show, and its panel says so."""
        lines = self.letter.wrap(
            self.look.say("diverged", at=part.run.diverged), LABEL, box.width - 12, bold=True
        )
        texts = self.letter.block(lines, *box.centre, LABEL, colour, align=0.5)
        return [rectangle(box.inset(top=6, bottom=6), colour, 0.1, radius=4), *texts]

    def beats(self, tick: float) -> list[Beat]:
        return super().beats(tick) if self.follows_training else self._longest.beats(tick)

    def readings(self, moment: Moment) -> list[Reading]:
        return (
            super().readings(moment)
            if self.follows_training
            else self._longest.readings(moment)[:1]
        )

    def trait(self, moment: Moment) -> Floats:
        return super().trait(moment) if self.follows_training else self._longest.trait(moment)


class Losses(_Together, Loss):
    def __init__(self, runs: Comparison, look: Look) -> None:
        super().__init__(next(iter(runs.values())), look)
        self.unite(runs)
        floors = {Loss(run, look).floor for run in runs.values()}
        self.floor = floors.pop() if len(floors) == 1 else None
        self.series = []
        for number, (run, label) in enumerate(zip(runs.values(), self.labels)):
            colour = self.theme.series(number)
            first, *others = self.series_of(run, label, colour, self.theme.dash(number))
            self.series.append(first)
            if others and not run.settings.get("own_loss"):
                self.note = "loss.pale"
                self.series.append(
                    replace(others[-1], name="", colour=colour, dash=first.dash, alpha=0.35)
                )


class Both(_Together):
    def __init__(self, runs: Comparison, look: Look) -> None:
        super().__init__(next(iter(runs.values())), look)
        self.unite(runs)
        self._parts = (Panels(runs, look), Losses(runs, look))

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        many = len(self.runs) > 3
        halves = box.columns(0.58, 24) if box.wide and many else box.rows(0.6 if many else 0.52, 4)
        return together(
            *(part.place(half, Panel(detail="brief")) for part, half in zip(self._parts, halves))
        )
