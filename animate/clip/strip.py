"""A filmstrip: six telling moments on one page, in type that can be read on paper."""

from animate.clip.canvas import MARGINS, Page
from animate.clip.header import fit_title
from animate.clip.pointers import Answer, pointing
from animate.clip.subtitles import Subtitles
from animate.clip.timeline import Frame, Timeline
from animate.marks.box import Box
from animate.marks.kinds import Mark, rule
from animate.marks.lettering import LABEL, LEADING
from animate.marks.plot import ROW
from animate.recording.schedule import by_change
from animate.scenes.base import WHOLE, Panel, Scene
from animate.style.sizes import Size

MOMENTS = 6
_GAP = 24


def telling(scene: Scene) -> list[Frame]:
    """The end of each stage, or else frames at even steps of how far the picture has moved."""
    timeline = Timeline(scene.beats(1), fps=1)
    if scene.staged:
        return [timeline.frames[stage[-1]] for stage in timeline.stages()]
    frames = [frame for frame in timeline.frames if frame.moment.progress == 1]
    frames = list({frame.moment: frame for frame in frames}.values())
    traits = (scene.trait(each.moment) for each in frames)
    clock = [frame.moment.step + frame.moment.stage for frame in frames]
    return [frames[at] for at in by_change(traits, clock, MOMENTS)]


def filmstrip(scene: Scene, title: str, answer: Answer | None = None) -> Page:
    """A lesson's answer stands under the moments, and its pointers in the last of them."""
    letter, theme, (left, top, right, bottom) = scene.letter, scene.theme, MARGINS
    frames = telling(scene)
    columns, width, height = (3, 290, 240) if scene.compact else (2, 670, 390)
    if scene.staged:
        width, height = 756, 410
    panel = Panel(detail="brief") if scene.compact else WHOLE
    across = columns * (width + _GAP) - _GAP
    size, lines = fit_title(letter, title, across, tall=True)
    start = top + LEADING * size * len(lines) + 16
    down = -(-len(frames) // columns) * (height + _GAP) - _GAP
    conclusion = answer.text if answer else ""
    # The band is measured first, since the page grows by its height.
    below = -Subtitles(letter, [conclusion], Box(left, 0, left + across, 0)).rest.bottom
    end = start + down + below
    page = Page(
        Size.unscaled(left + across + right, round(end + bottom)),
        None if scene.look.transparent else theme.background,
    )
    page.still += letter.block(lines, left, (top + start - 16) / 2, size, theme.ink)

    for at, frame in enumerate(frames):
        x, y = left + at % columns * (width + _GAP), start + at // columns * (height + _GAP)
        cell = Box(x, y, x + width, y + height)
        subtitles = Subtitles(letter, [each.caption for each in frames], cell.inset(top=ROW + 10))
        placed = scene.place(subtitles.rest, panel)
        page.still += _counter(scene, frame, cell)
        page.still += [*placed.still, *placed.at(frame.moment), *subtitles.showing(frame.caption)]
    if answer:
        band = Subtitles(letter, [conclusion], Box(left, start, left + across, end))
        page.still += pointing(answer.pointers, placed, frames[-1].moment, letter)
        page.still += band.showing(conclusion)
    return page


def _counter(scene: Scene, frame: Frame, cell: Box) -> list[Mark]:
    """The first two readings, at either end of a line over the cell."""
    marks: list[Mark] = []
    room, theme = cell.width, scene.theme
    for align, reading in enumerate(scene.readings(frame.moment)[:2]):
        text = scene.letter(
            " ".join(reading),
            cell.left + align * cell.width,
            cell.top + ROW / 2,
            LABEL,
            theme.muted if align else theme.ink,
            bold=not align,
            align=align,
            room=room,
        )
        room -= text.box.width + 10
        marks.append(text.meaning("reading", reading.name))
    return [*marks, rule((cell.left, cell.right), cell.top + ROW + 2, theme.faint)]
