"""The terms of the sum: each unit on a tile with its weight, and all of them weighted."""

import math
from functools import lru_cache

import numpy as np

from animate.arrays import Floats
from animate.marks.box import Box
from animate.marks.kinds import Dots, Key, Mark, Shape, points
from animate.marks.lettering import SMALLEST
from animate.marks.plot import Plot, Tag
from animate.scenes.base import Placed, Scene, sparse
from animate.scenes.beats import Moment
from animate.scenes.curves.cast import LETTERS, Cast
from animate.scenes.tiles import Tiles
from animate.style.numbers import figure, typeset
from animate.style.themes import Dash

_WEIGHT = 15  # the size of a weight's type
_BADGE = 8.5  # the radius of the disc on which a unit's letter rides its curve


def place_tiles(scene: Scene, cast: Cast, box: Box, colour: str | None = None) -> Placed:
    """With a `colour` all the curves have it, and no unit is singled out."""
    letter, theme = scene.letter, scene.theme
    marked = 0 if colour else len(cast.letters)
    along = scene.limits["x"].share(scene.run.grid)
    grid = Tiles(box, len(cast.order), along)
    room = grid.width - (19 if marked else 8)
    widest = letter.width(_weight(-cast.heaviest, cast.heaviest), SMALLEST)
    numbered = grid.height >= 36 and widest <= room
    if numbered:
        grid = Tiles(box, len(cast.order), along, footer=15)

    still: list[Mark] = []
    for tile, (cell, key) in enumerate(zip(grid.cells, cast.keys)):
        ground = (cast.inks[tile], 0.13) if tile < marked else (theme.panel, 1)
        still.append(grid.ground(tile, *ground).meaning("tile", key))
        if tile < marked and (numbered or grid.height >= 24):
            x, y = cell.left + 4, cell.bottom - 9
            size = _WEIGHT if numbered else SMALLEST
            name = letter(cast.letters[tile], x, y, size, cast.inks[tile], bold=True, room=14)
            still.append(name.meaning("letter", key))

    @lru_cache(2 * len(cast.keys))  # most weights read the same from one frame to the next
    def number(tile: int, text: str) -> Mark:
        x, y = grid.cells[tile].right - 4, grid.cells[tile].bottom - 9
        mark = letter(text, x, y, _WEIGHT, theme.ink, align=1, room=room)
        return mark.meaning("weight", cast.keys[tile])

    # A mark for each row of tiles leaves the weights between the rows out of what is repainted.
    rows = [slice(marked, None)]
    if numbered:
        columns = sum(cell.top == grid.cells[0].top for cell in grid.cells)
        starts = range(0, len(grid.cells), columns)
        rows = [slice(max(at, marked), at + columns) for at in starts if at + columns > marked]

    def at(moment: Moment) -> list[Mark]:
        terms = cast.at(moment.step)
        paths, plain = grid.paths(terms.outputs, cast.outputs), colour or theme.muted
        marks: list[Mark] = [
            grid.lines(paths[row], plain, "unit", [*cast.keys[row]]) for row in rows
        ]
        for tile in range(marked):
            ink, dash = cast.inks[tile], theme.dash(tile)
            marks.append(grid.lines(paths[tile], ink, "unit", cast.keys[tile], dash))
        if numbered:
            for tile, weight in enumerate(terms.weights.tolist()):
                marks.append(number(tile, _weight(weight, cast.heaviest)))
        return marks

    return Placed(still, at)


def _weight(weight: float, heaviest: float) -> str:
    """All weights have the places that suit the heaviest, so that they can be compared."""
    if 1e-2 < heaviest < 1e5 and abs(weight) < 10 * heaviest:
        places = max(0, 2 - math.floor(math.log10(heaviest)))
        return "× " + typeset(f"{weight:z,.{places}f}")
    return "× " + figure(weight, 2)


def place_weighted(scene: Scene, cast: Cast, plot: Plot) -> Placed:
    """The weighted curves and the bias: all that is added up."""
    theme, grid, marked = scene.theme, scene.run.grid, len(cast.letters)
    samples = sparse(len(grid), 64 if 8 < cast.count <= 30 else 128)
    seats, across = _seats(cast, plot, grid), plot.across(grid)
    bias_ink = scene.look.ink(theme.ink, "bias")

    @lru_cache(2 * len(LETTERS))
    def badge(unit: int, level: float) -> list[Mark]:
        x, paper, key = float(across[seats[unit]]), theme.background, cast.keys[unit]
        text = scene.letter(cast.letters[unit], x, level, 13, paper, bold=True, align=0.5, room=15)
        disc = Dots(points(x, level), _BADGE, cast.inks[unit], paper, 1)
        return [disc.meaning("badge", key), text.meaning("letter", key)]

    def line(path: Floats, ink: str, width: float, key: Key | list[Key], dash: Dash = None) -> Mark:
        path = path.reshape(-1, 2)
        return Shape(path, ink, width, dash=dash, clip=plot.clip, role="weighted", key=key)

    def at(moment: Moment) -> list[Mark]:
        terms = cast.at(moment.step)
        levels = plot.down(terms.weighted)
        paths = points(across[samples], levels[:, samples]).reshape(len(levels), -1, 2)
        marks = [
            line(paths[marked:], theme.faint, 1, [*cast.keys[marked:]]),
            plot.line(grid[[0, -1]], terms.bias, bias_ink, 1.4).meaning("bias"),
        ]
        for unit in reversed(range(marked)):
            marks.append(
                line(paths[unit, :-1], cast.inks[unit], 2.4, cast.keys[unit], theme.dash(unit))
            )
        for unit, seat in enumerate(seats):
            if plot.area.top <= levels[unit, seat] <= plot.area.bottom:
                marks += badge(unit, round(2 * float(levels[unit, seat])) / 2)
        return marks + plot.tags([Tag(cast.bias_name(terms.bias), grid[-1], terms.bias, bias_ink)])

    return Placed(plot.axes, at, {"weighted": plot})


def _seats(cast: Cast, plot: Plot, grid: Floats) -> list[int]:
    """For each letter a place on the grid, its own, where its curve is clear of the others."""
    count = min(9, int(plot.area.width / (2 * _BADGE + 6)))
    if count < len(cast.letters):
        return []
    shares = (np.arange(count) + 0.5) / count
    free = plot.x.share(grid).searchsorted(shares).clip(0, len(grid) - 1).tolist()
    levels = plot.down([each.weighted[: len(cast.letters)] for each in cast.samples])
    seats = []
    for unit in range(len(cast.letters)):
        gaps = np.abs(np.delete(levels, unit, axis=1) - levels[:, [unit]])
        clearance = gaps.min(axis=1, initial=3 * _BADGE).mean(axis=0)
        seats.append(max(free, key=clearance.__getitem__))
        free.remove(seats[-1])
    return seats
