"""How the hidden units make the fit, in three steps: each on its own, weighted, and summed."""

from dataclasses import replace

from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, points
from animate.marks.lettering import LABEL
from animate.marks.plot import ROW, Plot, Tag
from animate.model.run import Run
from animate.scenes import tiles
from animate.scenes.base import WHOLE, Panel, Placed, Scene, together
from animate.scenes.beats import Moment
from animate.scenes.curves.backdrop import Backdrop
from animate.scenes.curves.cast import Cast
from animate.scenes.curves.terms import place_tiles, place_weighted
from animate.scenes.facts import axis_labels
from animate.style.look import Look


class Units(Scene):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self.cast = cast = Cast(run, look, "units")
        # Past the first layer a unit's curve is no longer its activation's shape.
        units = look.units(cast.count, None if cast.deep else run.about.activation)
        kind = "deep" if cast.deep else "one" if cast.count == 1 else "many"
        self.title = look.say(f"units.title.{kind}", units=units, count=cast.count)
        self.alt = look.say("units.alt", units=units, rows=len(run.x))
        self._backdrop = Backdrop(run, look)
        self.limits = {**self._backdrop.limits, "weighted": cast.weighted}
        self.excursions = self._backdrop.excursions

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        if not panel.full or box.height < 200:
            grid, rest = box.halves(0.42 if box.wide else 0.36, 14)
            plain = place_tiles(self, self.cast, grid, panel.colour or self.theme.fit)
            brief = replace(panel, detail="brief")
            return together(self._sum(self._backdrop.plot(rest, brief, ylabel=False), brief), plain)

        say = self.look.say
        grid, rest = box.halves(0.42 if box.wide else 0.37, 28 if box.wide else 16)
        upper, lower = rest.rows(0.48, 4)
        last, (_, ylabel) = say("units.summed"), axis_labels(self.run, self.look)
        if ylabel not in ("y", ""):
            last = say("units.summed.named", name=ylabel)
        steps = [
            self._step(number, text, part)
            for number, text, part in (
                (1, self.each(), grid),
                (2, say("units.scaled"), upper),
                (3, last, lower),
            )
        ]
        (_, grid), (_, upper), (_, lower) = steps

        limits, names = self.limits_in(panel), [say("sum"), *self.cast.bias_names()]
        brief = replace(panel, detail="brief")
        legend = self._backdrop.legend(brief, truth=False)
        indent = 0.0
        for _ in range(2):  # the second pass lines the two plots up
            weighted = Plot(
                upper,
                self.theme,
                limits["x"],
                limits["weighted"],
                names=names,
                xticks=False,
                indent=indent,
            )
            summed = self._backdrop.plot(
                lower, brief, names, ylabel=False, indent=weighted.indent, legend=legend
            )
            indent = summed.indent
        return together(
            self._sum(summed, brief, names[0]),
            place_tiles(self, self.cast, grid.inset(top=6)),
            place_weighted(self, self.cast, weighted),
            still=[mark for marks, _ in steps for mark in marks],
        )

    def each(self) -> str:
        """What the tiles are."""
        if self.cast.count > tiles.MOST:
            return self.look.say("units.largest", shown=tiles.MOST, count=self.cast.count)
        return self.look.say("units.each.deep" if self.cast.deep else "units.each")

    def _step(self, number: int, text: str, box: Box) -> tuple[list[Mark], Box]:
        """A numbered heading, and the room under it."""
        words = self.letter.paragraph(text, box.width - 27, LABEL, height=0.55 * box.height)
        height = max(ROW, words.height)
        x, y, theme = box.left + 10, box.top + height / 2, self.theme
        marks: list[Mark] = [
            Dots(points(x, y), 10, theme.ink),
            self.letter(str(number), x, y, 14, theme.background, bold=True, align=0.5),
            *(line.meaning("heading") for line in words.at(x + 17, y, theme.ink)),
        ]
        return marks, box.inset(top=height + 2)

    def _sum(self, plot: Plot, panel: Panel, name: str = "") -> Placed:
        backdrop, colour = self._backdrop, panel.colour or self.theme.fit
        still, staged = backdrop.stage(plot, panel, truth=False)

        def at(moment: Moment) -> list[Mark]:
            view, under = staged(moment.step)
            y = backdrop.prediction(moment.step)
            tags = [Tag(name, self.run.grid[-1], y[-1], colour)] if name else []
            return [*under, *backdrop.curve(view, y, colour), *view.tags(tags)]

        return Placed(still, at, {"fit": plot})


class Parts(Units):
    """The first two steps, for a picture in which a neighbour shows the sum."""

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        limits, names = self.limits_in(panel), self.cast.bias_names()
        grid, rest = box.halves(0.5 if box.wide else 0.45, 20)
        texts = (self.each(), grid), (self.look.say("units.scaled"), rest)
        heads = [self.letter.paragraph(text, part.width, LABEL) for text, part in texts]
        height, still = max(ROW, *(head.height for head in heads)), list[Mark]()
        for head, (_, part) in zip(heads, texts):
            still += [line.meaning("heading") for line in head.at(part.left, part.top + height / 2)]
        plot = Plot(
            rest.inset(top=height + 2), self.theme, limits["x"], limits["weighted"], names=names
        )
        return together(
            place_tiles(self, self.cast, grid.inset(top=height + 6)),
            place_weighted(self, self.cast, plot),
            still=still,
        )
