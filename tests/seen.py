"""A scene as a reader sees it: marks found by their roles, and read off the axes' own numbers."""

from itertools import combinations

import numpy as np

from animate.clip.footage import Footage
from animate.clip.options import Playback
from animate.marks.kinds import Text
from animate.model.comparison import Comparison
from animate.style.look import Look


def footage(subject, scene, answer=None, **options):
    if isinstance(subject, dict):
        subject = Comparison(subject)
    return Footage(subject, scene, Look.pick(options), Playback.pick(options), answer=answer)


def number(text):
    return float(text.replace("−", "-").replace(",", "").strip("×% "))


def lines(mark):
    """The separate lines of a Shape, as (lines, points, 2)."""
    lifts = np.isnan(mark.points[:, 0]).sum()
    return mark.points.reshape(lifts, -1, 2)[:, :-1] if lifts else mark.points[None]


class Seen:
    """One frame: that of an iteration, or else the one at a position."""

    def __init__(self, subject, scene, step=None, position=-1, **options):
        self.footage = clip = footage(subject, scene, **options)
        if step is not None:
            position = [frame.moment.step for frame in clip.frames].index(step)
        self.canvas = canvas = clip.canvas(clip.look.size)
        self.marks = [*canvas.still, *canvas.moving(position % len(clip))]
        self.plots, self.theme = canvas.placed.plots, clip.look.colours

    def all(self, role, key=None, run=None):
        return [
            mark
            for mark in self.marks
            if mark.role == role and key in (None, mark.key) and run in (None, mark.run)
        ]

    def one(self, role, key=None, run=None):
        (mark,) = self.all(role, key, run)
        return mark

    def by_key(self, role):
        """For each key, its mark and its own line or dot."""
        found = {}
        for mark in self.all(role):
            keys = mark.key if isinstance(mark.key, list) else [mark.key]
            if keys:
                parts = mark.points if hasattr(mark, "radius") else lines(mark)
                found.update({key: (mark, part) for key, part in zip(keys, parts, strict=True)})
        return found

    @property
    def texts(self):
        return [mark.text for mark in self.marks if isinstance(mark, Text)]

    @property
    def counter(self):
        return {mark.key: mark.text for mark in self.all("reading")}

    def y(self, places, plot):
        """The values at places (..., 2), by the numbers that stand beside the plot."""
        area, warp = self.plots[plot].area, np.log if self.plots[plot].y.kind == "log" else np.array
        ticks = [
            tick
            for tick in self.all("y tick")
            if abs(tick.x + 8 - area.left) < 0.1 and area.top - 1 < tick.y < area.bottom + 1
        ]
        line = np.polyfit([tick.y for tick in ticks], warp([number(t.text) for t in ticks]), 1)
        values = np.polyval(line, places[..., 1])
        return np.exp(values) if warp is np.log else values

    def x(self, places, plot):
        """The same across, by the numbers under the plot or under one below it."""
        area, kind = self.plots[plot].area, self.plots[plot].x.kind
        warp, back = {"log": (np.log, np.exp), "steps": (np.log1p, np.expm1)}.get(
            kind, (np.array, np.array)
        )
        under = [
            tick
            for tick in self.all("x tick")
            if area.left - 1 < tick.x < area.right + 1 and tick.y > area.bottom
        ]
        ticks = [tick for tick in under if tick.y == min(each.y for each in under)]
        line = np.polyfit([tick.x for tick in ticks], warp([number(t.text) for t in ticks]), 1)
        return back(np.polyval(line, places[..., 0]))

    def values(self, places, plot):
        return np.stack([self.x(places, plot), self.y(places, plot)], axis=-1)


def check_text(page, position, smallest=11):
    """All text is on the page, can be read, and overlaps no other."""
    marks = [*page.still, *page.moving(position)]
    texts = [mark for mark in marks if isinstance(mark, Text) and mark.text and mark.alpha > 0.5]
    for text in texts:
        box, sides = text.box, page.page
        assert min(box.left, box.top, sides.right - box.right, sides.bottom - box.bottom) >= 0, text
        assert text.size >= smallest - 1e-6, text
    for a, b in combinations(texts, 2):
        assert not a.box.inset(0.3, 0.3, 0.3, 0.3).overlaps(b.box), (a, b)
