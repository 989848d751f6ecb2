"""The slides of a talk: for each run a question, its scenes playing, and the answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from animate.clip import captions
from animate.clip.budget import Cut
from animate.clip.footage import Footage
from animate.clip.quiz import Quiz
from animate.formats.reel import Reel
from animate.formats.slides import PICTURE_SHAPE, Deck, Slide
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.progress import Report
from animate.style.sizes import SIZES, Size
from animate.style.text import clean
from animate.style.words import WORDS

_BETWEEN_SENTENCES = r"(?<=[.?!]) +(?=[A-Z])|(?<=[。？])(?=.)"
_FLASH = 0.02  # seconds: the least that a GIF can give a frame
_ZOOM = 1.05  # type is a little larger than on a blog, to be read from the back of a room


class Chapter(NamedTuple):
    clips: Sequence[Footage]  # of one run or comparison
    quiz: Quiz | None = None


@dataclass(frozen=True)
class Talk:
    """Several chapters are lessons, and get a slide of contents."""

    chapters: Sequence[Chapter]
    title: str | None = None  # else the first chapter's

    @property
    def clips(self) -> list[Footage]:
        return [clip for chapter in self.chapters for clip in chapter.clips]

    @property
    def size(self) -> Size:
        """Of the pictures: as wide as a full HD screen, unless another 16:9 size was asked for."""
        size = self.clips[0].look.size
        if size == SIZES["blog"] or size.width * 9 != size.height * 16:
            size = SIZES["slide"]
        return Size(size.width, round(size.width * PICTURE_SHAPE), _ZOOM)

    def deck(self, cut: Cut, report: Report) -> Deck:
        title = self.title or _title(self.chapters[0])
        return Deck(self.clips[0].look, title, self._slides(title, cut, report))

    def _slides(self, title: str, cut: Cut, report: Report) -> Iterator[Slide]:
        look, several = self.clips[0].look, len(self.chapters) > 1
        titles = [title]
        if several:
            titles = [f"{at}. {_title(each)}" for at, each in enumerate(self.chapters, 1)]
            count = look.say("course.count", count=len(titles))
            yield Slide("title", title, [count], [look.say("course.notes")])
            yield Slide("contents", look.say("contents"), titles, [count])
        for done, (chapter, heading) in enumerate(zip(self.chapters, titles)):
            report("drawing", done / len(self.chapters))
            yield _opening(chapter, "section" if several else "title", heading)
            yield from _asking(chapter, cut)
            for clip in chapter.clips:
                yield from _showing(clip, chapter, cut)
            yield from _answering(chapter, cut)


def _title(chapter: Chapter) -> str:
    clip = chapter.clips[0]
    if title := clean(clip.look.title or ""):
        return title
    if isinstance(clip.subject, Comparison) or (clip.made.staged and len(chapter.clips) == 1):
        return clip.made.title
    return captions.title(clip.subject, clip.look)


def _opening(chapter: Chapter, layout: Literal["title", "section"], title: str) -> Slide:
    """It says what is learned and what is compared. The other settings are for the speaker."""
    clip = chapter.clips[0]
    setup = captions.setup(clip.subject, clip.look)
    return Slide(layout, title, setup[:1] if isinstance(clip.subject, Run) else setup[:2], setup)


def _asking(chapter: Chapter, cut: Cut) -> Iterator[Slide]:
    quiz = chapter.quiz
    clip = next((each for each in chapter.clips if each.scene == "fit"), _evidence(chapter))
    look, notes = clip.look, [clip.look.say("notes.ask")]
    if quiz:
        *setting, question = re.split(_BETWEEN_SENTENCES, quiz.question)
        body = [look.sentences(*setting)] if setting else []
        notes.append(look.say("labelled", label=look.say("answer"), text=quiz.headline))
    elif clip.made.follows_training:
        question, body = captions.question(clip.subject, look), []
    else:
        return
    still = replace(_reel(clip.first(), cut, captioned=False), alt=look.say("alt.start"))
    yield Slide("picture", question, body, notes, still)


def _showing(clip: Footage, chapter: Chapter, cut: Cut) -> Iterator[Slide]:
    look, heading = clip.look, _heading(clip, chapter)
    if clip.answer and (clip.made.staged or clip is _evidence(chapter)):
        clip = Footage(clip.subject, clip.scene, look, clip.playback)  # the answer comes later
    if clip.made.staged:
        yield from _stages(clip, cut)
        return
    notes = [look.say("notes.watch"), _for_scene("point", clip)]
    if isinstance(clip.subject, Comparison):
        notes.append(look.say("point.compared"))
    reel = _reel(clip, cut, captioned=bool(clip.playback.note))
    yield Slide("picture", heading, notes=notes, picture=reel)


def _stages(clip: Footage, cut: Cut) -> Iterator[Slide]:
    """Each plays once, under its caption."""
    look, stages = clip.look, clip.stages()
    for number, stage in enumerate(stages, 1):
        told = [each for each in dict.fromkeys(frame.caption for frame in stage.frames) if each]
        place = look.say("stage.place", title=clip.made.title, number=number, count=len(stages))
        reel = _reel(stage, cut, captioned=len(told) > 1)
        reel = replace(reel, loop=False, alt=look.sentences(look.sentence(place), *told))
        notes = [place, *told, look.say("notes.stage"), _for_scene("point", clip)]
        yield Slide("picture", told[0] if len(told) == 1 else place, notes=notes, picture=reel)


def _heading(clip: Footage, chapter: Chapter) -> str:
    """A scene's own title could give a lesson's answer away, and compared scenes share theirs."""
    look, quiz, watch = clip.look, chapter.quiz, _for_scene("watch", clip)
    if quiz is None:
        return clip.made.title if isinstance(clip.subject, Run) else watch
    if quiz.ending.hint and clip is _evidence(chapter):
        return quiz.ending.hint
    return look.sentences(look.sentence(_title(chapter)), look.sentence(watch))


def _for_scene(key: str, clip: Footage) -> str:
    """The scene's own phrase, or else the general one."""
    own = f"{key}.{clip.scene}"
    return clip.look.say(own if own in WORDS else key)


def _answering(chapter: Chapter, cut: Cut) -> Iterator[Slide]:
    quiz, clip = chapter.quiz, _evidence(chapter)
    result = captions.result(clip.subject, clip.look)
    if quiz:
        title, body, notes = quiz.headline, [quiz.finding], [quiz.pointing, quiz.answer]
    elif clip.made.follows_training:
        title, body = captions.headline(clip.subject, clip.look), []
        notes = [clip.look.say("notes.result"), result]
    else:
        return
    yield Slide("picture", title, body, notes, _reel(clip.last(), cut, captioned=False))


def _evidence(chapter: Chapter) -> Footage:
    """The clip whose last frame shows the outcome best. A lesson puts it first."""
    clips = chapter.clips
    if chapter.quiz:
        return clips[0]
    return next((clip for clip in clips if clip.made.follows_training), clips[0])


def _reel(clip: Footage, cut: Cut, captioned: bool) -> Reel:
    """Without the title, which is the slide's own.

    Paper and the editing view show a GIF's first frame, so the last is flashed there too.
    """
    reel = clip.but(captioned=captioned, title="", size=cut.size).reel(cut)
    if len(reel) == 1:
        return reel
    order = [len(reel) - 1, *range(len(reel))]
    durations = [_FLASH, *reel.durations]
    return replace(reel, durations=durations, moving=lambda frame: reel.moving(order[frame]))
