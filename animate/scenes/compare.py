"""Several runs in step: a panel for each, or their losses in one plot, or both."""

import functools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.legend import Legend
from animate.marks.lettering import LABEL, SMALL
from animate.marks.plot import ROW
from animate.model.comparison import Comparison
from animate.model.scores import Track
from animate.scenes.base import WHOLE, Panel, Placed, Reading, Scene, together
from animate.scenes.beats import Beat, Moment
from animate.scenes.facts import is_curve
from animate.scenes.lookup import Maker, scene_of
from animate.scenes.loss import Loss, noise_floor, with_held_out
from animate.scenes.series import Series
from animate.style.look import Look
from animate.style.words import WORDS

_BRIEF = Panel(detail="brief")


class Compared(Scene):
    """What scenes of several runs share: the title, the labels, and one timeline for all."""

    def __init__(self, runs: Comparison, look: Look) -> None:
        super().__init__(next(iter(runs.values())), look)
        self.runs, key = runs, runs.key
        self.names = {label: look.value(key, label) for label in runs}
        # Classes have the first colours, so the runs of a classifier take later ones if they can.
        taken = len(self.run.classes or ())
        first = taken if taken + len(runs) <= len(self.theme.accents) + 1 else 0
        self.inks = {
            label: look.ink(self.theme.series(first + number), label, self.names[label])
            for number, label in enumerate(runs)
        }
        name = look.say(f"key.{key}") if f"key.{key}" in WORDS else key
        self.title = look.say("compare.title.key", key=name) if key else look.say("compare.title")
        self.alt = look.say("compare.alt", count=len(runs))

    def beats(self, tick: float) -> list[Beat]:
        """Every snapshot, and those states between them that all the runs still going hold."""
        runs = self.runs.values()
        steps = np.unique(np.concatenate([run.shown for run in runs]))
        held = np.all([np.isin(steps, run.shown) | (steps > run.shown[-1]) for run in runs], axis=0)
        held |= np.isin(steps, np.concatenate([run.iterations for run in runs]))
        return [Beat(Moment(step), tick) for step in steps[held].tolist()]

    def readings(self, moment: Moment) -> list[Reading]:
        return [Reading(self.look.say("iteration"), f"{moment.step:,}")]

    def trait(self, moment: Moment) -> Floats:
        sound = [run for run in self.runs.values() if not run.diverged] or [self.run]
        return np.hstack(
            [Scene(run, self.look).trait(Moment(run.latest(moment.step))) for run in sound]
        )


class Panels(Compared):
    def __init__(self, runs: Comparison, look: Look, make: Maker, keyed: bool = False) -> None:
        """`keyed`: the runs' names give the colours of a plot beside the panels."""
        super().__init__(runs, look)
        self._parts = {label: make(run, look) for label, run in runs.items()}
        if not is_curve(self.run) and not keyed:  # no curve in a plane has its run's colour
            self.inks = {
                label: look.ink(self.theme.ink, label, self.names[label]) for label in runs
            }
        parts = list(self._parts.values())
        if parts[0].staged:
            raise AnimateError(
                "An explainer shows one run, and this is a comparison. Leave out --compare, or "
                "use a scene such as fit or loss."
            )
        self.alt = look.sentences(
            self.alt, parts[0].alt if len({part.alt for part in parts}) == 1 else ""
        )
        self._longest = max(parts, key=lambda part: len(part.beats(1)))
        self.follows_training = self._longest.follows_training
        sound = [part for part in parts if not part.run.diverged] or parts
        self.limits = {
            name: functools.reduce(Axis.joined, (part.limits[name] for part in sound))
            for name, axis in parts[0].limits.items()
            if all(name in part.limits and part.limits[name].kind == axis.kind for part in parts)
        }
        self.excursions = [
            each for part in parts if not part.run.diverged for each in part.excursions
        ]

    def beats(self, tick: float) -> list[Beat]:
        if not self.follows_training:
            return self._longest.beats(tick)
        drawn = {beat.moment for part in self._parts.values() for beat in part.beats(tick)}
        return [beat for beat in super().beats(tick) if beat.moment in drawn]

    def readings(self, moment: Moment) -> list[Reading]:
        if self.follows_training:
            return super().readings(moment)
        return self._longest.readings(moment)[:1]

    def trait(self, moment: Moment) -> Floats:
        return super().trait(moment) if self.follows_training else self._longest.trait(moment)

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        grey = replace(_BRIEF, colour=self.theme.muted)
        entries = {each.text: each for part in self._parts.values() for each in part.legend(grey)}
        legend = Legend(self.letter, list(entries.values()), box.width)
        cells = box.inset(top=legend.height).cells(
            len(self._parts),
            22 if box.width > 440 else 12,
            aspect=1.5 if is_curve(self.run) else 1.15,
            tallest=1.6,
        )
        width = cells[0].width
        # A name and its run's numbers share a line only if that fits in every panel.
        end = self.beats(1)[-1].moment
        statuses = [self._status(part, end, width) for part in self._parts.values()]
        needed = max(self.letter.width(name, LABEL + 1, bold=True) for name in self.names.values())
        shared = needed + 12 + max(map(self.letter.width, statuses)) <= width
        names = [
            self.letter.paragraph(name, width, LABEL + 1, bold=True) for name in self.names.values()
        ]
        height = max(ROW, *(name.height for name in names))

        placed = []
        for label, cell, name in zip(self._parts, cells, names):
            head = name.at(cell.left, cell.top + height / 2, self.inks[label])
            status = Box(cell.left + name.width + 12, cell.top, cell.right, cell.top + height)
            if not shared:
                status = Box(cell.left, status.bottom, cell.right, status.bottom + SMALL + 2)
            named = Placed([line.meaning("run name") for line in head], lambda moment: [])
            body = self._panel(label, cell._replace(top=status.bottom + 2), status)
            placed.append(_of_run(label, together(named, body)))
        return together(*placed, still=legend.at(box, align=1))

    def _panel(self, label: str, box: Box, status: Box) -> Placed:
        part, ink = self._parts[label], self.inks[label]
        placed = part.place(box, Panel(self.limits, ink, "brief", self.excursions))

        def at(moment: Moment) -> list[Mark]:
            blown = self._blown(part, moment)
            text = self.letter(
                self._status(part, moment, status.width),
                status.left,
                status.centre[1],
                colour=ink if blown else None,
                bold=blown,
                room=status.width,
            )
            own = moment._replace(step=part.run.latest(moment.step))
            return [*placed.at(own), text.meaning("status")]

        return replace(placed, at=at)

    def _blown(self, part: Scene, moment: Moment) -> bool:
        return part.run.diverged is not None and moment.step >= part.run.shown[-1]

    def _status(self, part: Scene, moment: Moment, room: float) -> str:
        """How well a run does: its accuracy, or else its held-out loss, or else its loss."""
        say, step = self.look.say, part.run.latest(moment.step)
        if self._blown(part, moment):
            text = say("diverged", at=part.run.diverged)
            return text if self.letter.fits(text, room, bold=True) else say("diverged.short")
        name, value = part.readings(moment._replace(step=step))[-1]
        if step != moment.step and self.follows_training:  # it holds no state of this very step
            return say("at step", value=value, step=step)
        return f"{name} {value}" if self.letter.fits(f"{name} 0,000.00", room) else value


def _of_run(label: str, placed: Placed) -> Placed:
    """With each mark and plot told whose it is. A mark that is given again stays the same one."""
    known: dict[int, tuple[Mark, Mark]] = {}

    def owned(marks: Sequence[Mark]) -> list[Mark]:
        nonlocal known
        before = known
        known = now = {
            id(mark): before.get(id(mark)) or (mark, replace(mark, run=label)) for mark in marks
        }
        return [now[id(mark)][1] for mark in marks]

    plots = {f"{label}/{name}": plot for name, plot in placed.plots.items()}
    return Placed(owned(placed.still), lambda moment: owned(placed.at(moment)), plots)


class Losses(Compared, Loss):
    def __init__(self, runs: Comparison, look: Look) -> None:
        super().__init__(runs, look)
        if len({run.classes is None for run in runs.values()}) > 1:
            raise AnimateError(
                "A classifier's loss and a curve's are different quantities, and cannot share an "
                "axis. Draw the loss of each run on its own."
            )
        self.alt = look.say("compare.alt.loss", count=len(runs))
        floors = {noise_floor(run) for run in runs.values()}
        self.floor = floors.pop() if len(floors) == 1 else None
        self.last = max(1, *(int(run.shown[-1]) for run in runs.values()))
        # Users' own losses can be compared only if every run has one, and the same one.
        kinds = {(run.loss_tracks.own, run.about.loss_name) for run in runs.values()}
        self.own = self.own and len(kinds) == 1

    def series(self, panel: Panel) -> tuple[list[Series], list[Series]]:
        losses, accuracies = [], []
        for number, (label, run) in enumerate(self.runs.items()):
            training, held_out, own = run.loss_tracks
            if own and not self.own:
                training, held_out = Track(run.shown, run.scores.loss), None
            style = Series(
                "loss",
                self.names[label],
                training,
                self.inks[label],
                self.theme.dash(number),
                runaway=run.diverged is not None,
                run=label,
            )
            pale = replace(style, role="held-out loss", name="")
            its_losses, its_accuracies = with_held_out(run, style, pale, held_out)
            losses += its_losses
            accuracies += its_accuracies
        return losses, accuracies

    def note(self) -> str:
        return "loss.pale" if any(not each.name for each in self.series(WHOLE)[0]) else ""


class Both(Compared):
    def __init__(self, runs: Comparison, look: Look) -> None:
        super().__init__(runs, look)
        fits = Panels(runs, look, functools.partial(scene_of, "fit"), keyed=True)
        self.alt = look.say("compare.alt.both", count=len(runs))
        self._parts = (fits, Losses(runs, look.without_axes()))

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        count = len(self.runs)
        if box.wide and count != 3:  # three panels make a better row than a block
            halves = box.columns(0.58, 24)
        else:
            halves = box.rows(0.66 if count > 3 else 0.52, 4)
        return together(*(part.place(half, _BRIEF) for part, half in zip(self._parts, halves)))
