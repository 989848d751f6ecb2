"""A loss surface as a map: bands of height, a key to them, and the paths that runs take."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from contourpy import contour_generator

from animate.arrays import Floats, Ints
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, Text, points, rectangle
from animate.marks.lettering import LABEL, SMALL
from animate.marks.plot import ROW, Plot
from animate.model.history import latest
from animate.scenes.base import Panel, Placed, Scene
from animate.scenes.beats import Moment
from animate.scenes.surface import Surface
from animate.style.numbers import figure, share
from animate.style.themes import Dash

_BANDS = 9
_TINT = 0.06  # each band lays this much more grey on the ones around it


class Walker(NamedTuple):
    """One run on the map."""

    run: str
    name: str
    iterations: Ints  # of the places on its path
    colour: str
    dash: Dash = None


def place_terrain(
    scene: Scene, land: Surface, walkers: Sequence[Walker], box: Box, panel: Panel
) -> Placed:
    say, theme = scene.look.say, scene.theme
    still: list[Mark] = []
    if panel.full:
        box = box.inset(bottom=ROW + 4)
    if land.share is None:
        plot = Plot(box, theme, land.x, land.y, say("slope"), say("intercept"))
    else:
        assert scene.run.history
        key = "landscape.slice" if panel.full else "landscape.slice.brief"
        text = say(key, count=scene.run.history.architecture.count, share=share(land.share))
        heading = scene.letter.paragraph(text, box.width, LABEL if panel.full else 14)
        still += [
            line.meaning("heading") for line in heading.at(box.left, box.top + heading.height / 2)
        ]
        plot = Plot(
            box.inset(top=heading.height), theme, land.x, land.y, xticks=False, yticks=False
        )
    bands, ends = _bands(plot, land, 10 * scene.run.scores.loss[0])
    still += [*bands, *(mark for mark in plot.axes if mark.role != "grid")]
    if panel.full:
        still += _key(scene, box._replace(top=box.bottom + 4, bottom=box.bottom + 4 + ROW), ends)

    paths = [points(plot.across(path[:, 0]), plot.down(path[:, 1])) for path in land.paths]
    over: list[Mark] = [Dots(paths[0][:1], 4, theme.background, theme.ink, 2).meaning("start")]
    if panel.full:
        over.append(_beside(plot, say("landscape.start"), paths[0][0], paths, over))
    if land.best:
        best = plot.dots(*land.best, theme.ink, 4)
        still.append(replace(best, marker="plus", role="lowest"))
        if panel.full and len(best.points):
            over.append(_beside(plot, say("landscape.best"), best.points[0], paths, over))

    def at(moment: Moment) -> list[Mark]:
        marks: list[Mark] = []
        for walker, path in reversed(list(zip(walkers, paths))):  # the first ends on top
            now = latest(walker.iterations, moment.step)
            marks += _walk(walker, path[: now + 1], plot)
        return [*marks, *over]

    return Placed(still, at, {"landscape": plot})


def _walk(walker: Walker, path: Floats, plot: Plot) -> list[Mark]:
    """The path so far, a dot for each single update that stands clear, and the place reached."""
    inside = plot.area.holds(path)
    if not inside.all():  # only a run that blows up leaves; its later swings would cover the map
        end = inside.argmin() + 1
        path, inside = path[:end], inside[:end]
    single = np.diff(walker.iterations[: len(path)]) == 1
    clear = np.hypot(*np.diff(path, axis=0).T) > 6
    marks: list[Mark] = [
        Shape(path, walker.colour, 2.2, dash=walker.dash, clip=plot.area).meaning("path"),
        Dots(path[1:][single & clear & inside[1:]], 2.8, walker.colour).meaning("steps"),
        Dots(path[-1:][inside[-1:]], 6.5, walker.colour, plot.theme.background, 2).meaning(
            "marker"
        ),
    ]
    return [replace(mark, run=walker.run) for mark in marks]


def _bands(plot: Plot, land: Surface, ceiling: float) -> tuple[list[Mark], tuple[float, float]]:
    """The lower the darker. Also the losses at which the bands start and end."""
    seen = land.loss[(land.up >= land.y.low) & (land.up <= land.y.high)]
    lowest = float(seen.min())
    highest = min(float(seen.max()), max(ceiling, 10 * lowest))  # a thin valley has towering walls
    # Measured from a little under the lowest loss, the bands show the bottom of the bowl as well.
    heights = np.log(np.maximum(land.loss - 0.9 * lowest, 1e-4 * highest + 1e-300))
    top = np.log(highest - 0.9 * lowest + 1e-300)
    levels = np.linspace(top, heights.min(), _BANDS + 2)[1:-1]
    contours = contour_generator(
        plot.across(land.across),
        plot.down(land.up),
        heights,
        fill_type="OuterCode",
        quad_as_tri=True,
    )
    marks: list[Mark] = [rectangle(plot.area, plot.theme.panel)]
    for number, level in enumerate(levels):
        for outline, codes in zip(*contours.filled(heights.min() - 1, level)):
            band = Shape(
                np.asarray(outline),
                fill=plot.theme.muted,
                alpha=_TINT,
                clip=plot.area,
                codes=np.asarray(codes),
            )
            marks.append(band.meaning("band", number))
    return marks, (highest, lowest)


def _key(scene: Scene, box: Box, ends: tuple[float, float]) -> list[Mark]:
    """The bands' tones in a row, between the highest loss and the lowest."""
    letter, theme, y = scene.letter, scene.theme, box.centre[1]
    own = scene.run.about.own_loss  # then the surface is our loss, and not the user's
    name = ("squared error" if scene.run.classes is None else "cross-entropy") if own else "loss"
    high = letter(
        f"{scene.look.say(name)} ≥ {figure(ends[0], 2)}", box.left, y, room=box.width - 180
    )
    row = Box(high.box.right + 8, y - 6, high.box.right + 8 + 10 * (_BANDS + 1), y + 6)
    tints = [rectangle(row.inset(left=10 * (at + 1)), theme.muted, _TINT) for at in range(_BANDS)]
    low = letter(figure(ends[1], 2), row.right + 8, y)
    return [
        high.meaning("highest loss"),
        rectangle(row, theme.panel),
        *tints,
        low.meaning("lowest loss"),
    ]


def _beside(
    plot: Plot, text: str, place: Floats, paths: Sequence[Floats], drawn: Sequence[Mark]
) -> Text:
    """A name next to a place, on the side where it covers least of the paths and no other name."""
    area, theme = plot.area, plot.theme
    half = min(plot.letter.width(text, bold=True), area.width) / 2
    steps = np.linspace(0, 1, 12)[:, None, None]
    trodden = np.concatenate(
        [(path[:-1] + steps * np.diff(path, axis=0)).reshape(-1, 2) for path in paths]
    )
    names = [mark.box for mark in drawn if isinstance(mark, Text)]

    def at(offset: tuple[float, float]) -> Text:
        x = float(np.clip(place[0] + offset[0], area.left + half, area.right - half))
        y = float(np.clip(place[1] + offset[1], area.top + SMALL / 2, area.bottom - SMALL / 2))
        return plot.letter(text, x, y, colour=theme.ink, bold=True, align=0.5, room=area.width)

    def cost(name: Text) -> tuple[bool, int]:
        low, high = np.reshape(name.box.inset(-3, -3, -3, -3), (2, 2))
        covered = ((trodden > low) & (trodden < high)).all(axis=1).sum()
        return any(map(name.box.overlaps, names)), int(covered)

    sides = (0, -17), (0, 17), (-half - 10, 0), (half + 10, 0)
    return replace(min(map(at, sides), key=cost), halo=theme.background)
