"""The optimizer's path over the contours of the loss, beside the fit."""

from dataclasses import replace

from animate.marks.box import Box
from animate.marks.legend import Legend
from animate.marks.lettering import SMALLEST
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed, Scene, together
from animate.scenes.facts import check_parameters, course, is_curve
from animate.scenes.lookup import scene_of
from animate.scenes.surface import surface
from animate.scenes.terrain import Walker, place_terrain
from animate.style.look import Look
from animate.style.numbers import share


class Landscape(Scene):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self._history = check_parameters(run, "landscape")
        self.land = land = surface([run])
        down = course(run) in ("falls", "overfits")
        self.title = look.say("landscape.title" if down else "landscape.title.across")
        if land.share is None:
            self.alt = look.say("landscape.alt.whole")
        else:
            self.alt = look.say("landscape.alt", share=share(land.share))
        self._fit = scene_of("fit", run, look)

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        # A plane beside it has the first colours.
        ink = self.theme.fit if is_curve(self.run) else self.theme.ink
        walker = Walker(
            "", "", self._history.iterations, panel.colour or self.look.ink(ink, "path")
        )
        if not panel.full:
            return place_terrain(self, self.land, [walker], box, panel)
        left, right = box.halves(0.55, 30)
        brief = replace(panel, detail="brief")
        legend = Legend(self.letter, self._fit.legend(brief), right.width)
        still, right = legend.at(right), right.inset(top=legend.height)
        if legend.height > 0.4 * right.height:  # many long names run across the page
            legend = Legend(self.letter, self._fit.legend(brief), box.width, SMALLEST)
            still = legend.at(box)
            left, right = box.inset(top=legend.height + 4).halves(0.5, 30)
        return together(
            self._fit.place(right, brief),
            place_terrain(self, self.land, [walker], left, panel),
            still=still,
        )
