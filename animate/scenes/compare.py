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
from animate.model.run import Run, latest
from animate.scenes.base import Reading, Scene
from animate.scenes.fit import Fit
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

    def readings(self, position: int) -> list[Reading]:
        return [Reading(self.look.say("iteration"), f"{self.steps[position]:,}")]

    def curves(self) -> Floats:
        sound = [run for run in self.runs.values() if not run.diverged] or [self.run]
        return np.hstack([run.fit[[run.snapshot_at(step) for step in self.steps]] for run in sound])


class Panels(_Together):
    def __init__(self, runs: Comparison, look: Look, make: Maker = Fit) -> None:
        super().__init__(next(iter(runs.values())), look)
        self.unite(runs)
        self._parts = parts = [make(run, look) for run in runs.values()]
        self.steps = np.unique(np.concatenate([part.steps for part in parts]))
        self._longest = max(parts, key=lambda part: part.steps[-1])
        self.beat = self._longest.beat
        sound = [part for part in parts if not part.run.diverged] or parts
        self.limits = {
            name: functools.reduce(Axis.joined, (part.limits[name] for part in sound))
            for name in parts[0].limits
        }
        self.labelled = False
        for number, part in enumerate(parts):
            self.adopt(part).colour = self.theme.series(number)

    def place(self, box: Box) -> list[Mark]:
        self._cells = box.cells(len(self._parts), 22, aspect=1.15, tallest=1.6)
        marks: list[Mark] = []
        self._rooms = []
        self._passing: dict[Scene, list[Mark]] = {}
        for part, cell, label in zip(self._parts, self._cells, self.labels):
            name = self.letter(
                label,
                cell.left,
                cell.top + ROW / 2,
                LABEL + 1,
                part.colour,
                bold=True,
                room=0.55 * cell.width,
            )
            self._rooms.append(cell.right - name.box.right - 10)
            still = part.place(cell.inset(top=ROW + 2))
            # The axes of a run that blows up are taken away when it does.
            self._passing[part] = [] if part.run.diverged is None else still
            marks += [name] if self._passing[part] else [name, *still]
        return marks

    def moving(self, position: int) -> list[Mark]:
        step, marks = self.steps[position], []
        for part, cell, room in zip(self._parts, self._cells, self._rooms):
            own = latest(part.steps, step)
            if part.run.diverged is not None and own == len(part.steps) - 1:
                marks += self._wreck(part, cell.inset(top=ROW + 2))
                continue
            (_, at), (name, loss) = part.readings(own)
            if part.steps[own] != step:  # it has no snapshot at this very step
                status = self.look.say("note", text=loss, note=at)
            else:
                status = f"{name} {loss}" if self.letter.width(f"{name} 0,000.00") < room else loss
            marks += self._passing[part] + part.moving(own)
            marks.append(self.letter(status, cell.right, cell.top + ROW / 2, align=1, room=room))
        return marks

    def _wreck(self, part: Scene, box: Box) -> list[Mark]:
        """A run that has blown up has no curve left to show, and its panel says so."""
        lines = self.letter.wrap(
            self.look.say("diverged", at=part.run.diverged), LABEL, box.width - 12, bold=True
        )
        texts = self.letter.block(lines, *box.centre, LABEL, part.colour, align=0.5)
        return [rectangle(box.inset(top=6, bottom=6), part.colour, 0.1, radius=4), *texts]

    def readings(self, position: int) -> list[Reading]:
        if self._longest.steps is self._longest.run.iterations:
            return super().readings(position)
        return self._longest.readings(latest(self._longest.steps, self.steps[position]))[:1]

    def curves(self) -> Floats:
        return (
            super().curves()
            if self._longest.steps is self._longest.run.iterations
            else self._longest.curves()
        )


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
        self._parts[1].labelled = False

    def place(self, box: Box) -> list[Mark]:
        many = len(self.runs) > 3
        halves = box.columns(0.58, 24) if box.wide and many else box.rows(0.6 if many else 0.52, 4)
        return [mark for part, half in zip(self._parts, halves) for mark in part.place(half)]

    def moving(self, position: int) -> list[Mark]:
        return [mark for part in self._parts for mark in part.moving(position)]
