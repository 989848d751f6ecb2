"""The slides of a run: the set-up, each scene playing, and a still of the result for paper."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from animate.clip import captions
from animate.clip.budget import Cut
from animate.clip.footage import Footage
from animate.formats.slides import Deck, Slide
from animate.marks.box import Box
from animate.progress import Report


class Quiz(NamedTuple):
    question: str
    answer: str


def deck(clips: Sequence[Footage], cut: Cut, quiz: Quiz | None, report: Report) -> Deck:
    subject, look = clips[0].subject, clips[0].look
    setup, result = captions.setup(subject, look), captions.result(subject, look)

    def showing(clip: Footage, notes: str, still: bool = False) -> Slide:
        canvas = clip.canvas(cut.size, titled=False)
        header, width = canvas.header, canvas.page.width
        room = Box(*(edge / width for edge in header.title_room))
        reel = clip.reel(cut, canvas, report)
        return Slide(
            clip.title,
            notes,
            reel=reel,
            still=still,
            title_room=room,
            title_size=header.title_size / width,
        )

    slides = [
        Slide(look.say("setup"), look.sentences(*map(look.sentence, setup)), setup, bullets=True)
    ]
    if quiz:
        slides.append(Slide(look.say("guess"), quiz.answer, [quiz.question]))
    slides += [showing(clip, clip.alt) for clip in clips]
    slides.append(showing(clips[0].but("fit", title=look.say("outcome")), result, still=True))
    if quiz:
        slides.append(Slide(look.say("answer"), result, [quiz.answer]))
    return Deck(replace(look, size=cut.size), slides)
