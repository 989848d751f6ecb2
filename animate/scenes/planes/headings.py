"""Numbered headings over the parts of a picture, and notes under them."""

from collections.abc import Sequence

from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, points
from animate.marks.lettering import LABEL, SMALLEST, Lettering, Paragraph
from animate.marks.plot import ROW

NOTE = 14  # the size of a note's type

_NUMBER = 27  # the room for a heading's number


def _alike(
    letter: Lettering, texts: Sequence[str], boxes: Sequence[Box], size: float, indent: float
) -> list[tuple[Paragraph, float]]:
    """Texts in one size of type, each with the height of the tallest that stands level with it."""
    rooms = [box.width - indent for box in boxes]
    size = min(letter.paragraph(text, room, size).size for text, room in zip(texts, rooms))
    found = [letter.paragraph(text, room, size) for text, room in zip(texts, rooms)]
    return [
        (text, max(other.height for other, beside in zip(found, boxes) if beside.top == box.top))
        for text, box in zip(found, boxes)
    ]


def steps(
    letter: Lettering, texts: Sequence[str], boxes: Sequence[Box]
) -> tuple[list[Mark], list[Box]]:
    """A numbered heading at the top of each box, and what they leave of the boxes."""
    theme, rests = letter.theme, []
    marks: list[Mark] = []
    headings = _alike(letter, texts, boxes, LABEL, _NUMBER)
    for number, ((text, height), box) in enumerate(zip(headings, boxes), 1):
        x, y = box.left + 10, box.top + max(ROW, height) / 2
        marks.append(Dots(points(x, y), 10, theme.ink))
        marks.append(letter(str(number), x, y, 14, theme.background, bold=True, align=0.5))
        marks += text.at(box.left + _NUMBER, y, theme.ink)
        rests.append(box.inset(top=max(ROW, height)))
    return [mark.meaning("heading") for mark in marks], rests


def notes(
    letter: Lettering, texts: Sequence[str], boxes: Sequence[Box]
) -> tuple[list[Mark], list[Box]]:
    """A note at the bottom of each box, and what they leave of the boxes. A note may be empty."""
    marks: list[Mark] = []
    rests = []
    for (text, height), words, box in zip(_alike(letter, texts, boxes, NOTE, 0), texts, boxes):
        if words:
            marks += text.at(box.left, box.bottom - height + text.height / 2)
        rests.append(box.inset(bottom=height + 4) if words else box)
    return [mark.meaning("note") for mark in marks], rests


def aside(letter: Lettering, text: str, box: Box) -> tuple[list[Mark], Box]:
    """The little that a brief panel cannot leave unsaid, at its bottom, and the rest of the box."""
    found = letter.paragraph(text, box.width, SMALLEST)
    lines = found.at(box.left, box.bottom - found.height / 2)
    return [line.meaning("note") for line in lines], box.inset(bottom=found.height + 2)
