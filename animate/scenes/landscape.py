"""The optimiser's path over the contours of the loss, beside the fit."""

import numpy as np
from contourpy import contour_generator

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, points, rectangle
from animate.marks.plot import ROW
from animate.model.run import Run, latest
from animate.scenes.base import Panel
from animate.scenes.beats import Moment
from animate.scenes.bridge import Bridge
from animate.scenes.curves.fit import Fit
from animate.scenes.facts import check_parameters
from animate.style.look import Look
from animate.style.numbers import figure, share

_BANDS = 9
_TINT = 0.085  # each band lays this much more colour on the ones around it


class Landscape(Bridge):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        check_parameters(run, "landscape")
        if run.landscape is None:
            raise AnimateError(
                "The landscape scene needs a path with two directions, and these weights have "
                "hardly moved. Train for more --iterations."
            )
        self._land = run.landscape
        self.title = look.say("landscape.title")
        self.alt = look.say("landscape.alt", share=share(self._land.share))
        self._fit = Fit(run, look)
        self.limits = dict(self._fit.limits)

    def _place(self, box: Box, panel: Panel) -> list[Mark]:
        say, land, theme = self.look.say, self._land, self.theme
        headed = self.labelled and box.width > 440
        area, beside = box.halves(0.58, 30) if headed else (box, None)
        self._beside = (
            self._fit.place(beside, Panel(self.limits, self.colour, "brief")) if beside else None
        )
        marks = list(self._beside.still) if self._beside else []
        marks.append(self.heading(say("landscape.share", share=share(land.share)), area))
        area = area.inset(top=ROW + 8 * headed, bottom=(ROW + 6) * headed)

        across = np.linspace(area.left, area.right, len(land.across))
        down = np.linspace(area.bottom, area.top, len(land.up))
        self._path = points(
            np.interp(land.path[:, 0], land.across, across),
            np.interp(land.path[:, 1], land.up, down),
        )
        heights = np.log10(np.maximum(land.loss, 1e-16 * land.loss.max() + 1e-300))
        levels = np.linspace(heights.max(), heights.min(), _BANDS + 2)
        contours = contour_generator(across, down, heights, fill_type="OuterCode", quad_as_tri=True)
        marks.append(rectangle(area, theme.panel))
        for level in levels[1:-1]:
            for outline, codes in zip(*contours.filled(levels[-1] - 1, level)):
                marks.append(
                    Shape(
                        np.asarray(outline), fill=self.colour, alpha=_TINT, codes=np.asarray(codes)
                    )
                )
        x, y = self._path[0]
        marks.append(Dots(self._path[:1], 4, theme.background, theme.ink, 2))
        if headed:
            above = -17 if self._path[min(3, len(self._path) - 1), 1] >= y else 17
            marks.append(
                self.letter(
                    say("landscape.start"), x, y + above, colour=theme.ink, bold=True, align=0.5
                )
            )
            marks += self._key(area, 10 ** levels[[0, -1]])
        return marks

    def _key(self, area: Box, ends: Floats) -> list[Mark]:
        """The bands' colours in a row under the map, between the highest loss and the lowest."""
        y = area.bottom + 6 + ROW / 2
        high = self.letter(f"{self.look.say('loss')} {figure(ends[0], 2)}", area.left, y)
        left, step = high.box.right + 8, 12
        right = left + step * (_BANDS + 1)
        row = Box(left, y - 6, right, y + 6)
        tints = [
            rectangle(row.inset(left=step * (at + 1)), self.colour, _TINT) for at in range(_BANDS)
        ]
        return [
            high,
            rectangle(row, self.theme.panel),
            *tints,
            self.letter(figure(ends[1], 2), right + 8, y),
        ]

    def _moving(self, position: int) -> list[Mark]:
        assert self.run.parameter_iterations is not None
        path = self._path[: latest(self.run.parameter_iterations, self.steps[position]) + 1]
        theme = self.theme
        marks: list[Mark] = [
            Shape(path, theme.ink, 2),
            Dots(path[-1:], 6.5, theme.accent(0), theme.background, 2),
        ]
        return marks + (list(self._beside.at(Moment(self.steps[position]))) if self._beside else [])
