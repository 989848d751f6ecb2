"""The files that an Order makes of a run."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from animate.clip.budget import Cut
from animate.clip.deck import Chapter, Talk
from animate.clip.export import Export
from animate.clip.finishing import finish
from animate.clip.footage import Footage
from animate.clip.quiz import Quiz
from animate.formats import FORMATS, POSTER
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.publishing import pages, snippets
from animate.publishing.ledger import run_name
from animate.publishing.order import Order
from animate.scenes.choose import default_scenes

DECK = "slides.pptx"


class Job:
    """Making one lays out every scene, so it refuses what cannot be drawn."""

    def __init__(
        self, order: Order, subject: Run | Comparison, quiz: Quiz | None = None, deck: bool = True
    ) -> None:
        """Without `deck` the slides are part of another's."""
        self.order, self.subject, self.quiz = order, subject, quiz
        self._twins = bool(order.destination and order.destination.dark_too)
        look = order.look
        if self._twins and look.theme == "dark":
            look = replace(look, theme="light")
        scenes = order.output.scene or default_scenes(subject)
        ending = quiz.ending if quiz else None
        finished = finish(subject, scenes, look, order.playback)
        words = order.words
        if any(each.label or each.color or each.xlim or each.ylim for each, _ in finished):
            # These may have a meaning in only some scenes, so each picture's command names all.
            words = ("--scene", ",".join(scenes), *words)
        self.clips = [
            Footage(subject, scene, *options, words, ending)
            for scene, options in zip(scenes, finished)
        ]
        self.exports = [each for name in order.formats for each in self._animations(name, deck)]
        self.exports += self._stills()

    @property
    def chapter(self) -> Chapter:
        return Chapter(self.clips, self.quiz)

    def texts(self, cuts: Mapping[Path, Cut]) -> dict[str, str]:
        """The snippet and the lesson's page, by name. `cuts` are what the files came to."""
        texts, destination = {}, self.order.destination
        if destination:
            name = next(filter(self.order.is_for_destination, self.order.formats))
            shown = [
                _shown(clip, Path(self._public_folder(), each.name), cuts[each.target])
                for each in self.exports
                if each.format == FORMATS[name]
                for clip in each.clips
                if clip in self.clips  # not a dark twin, nor a still
            ]
            if shown:
                texts = destination.snippet.texts(shown)
        if self.quiz:
            texts["lesson.md"] = pages.lesson(self.page(), self.order.look)
        return texts

    def page(self) -> pages.Lesson:
        assert self.quiz
        suffix = next((f".{each}" for each in self.order.formats if each in pages.PLAYED), ".png")
        pictures = [pages.Picture(f"{clip.scene}{suffix}", clip.alt) for clip in self.clips]
        return pages.Lesson(self.clips[0].title, self.quiz, pictures)

    def _public_folder(self) -> str:
        """A snippet may name the folder, and is pasted into a page for all to see."""
        if self.order.private:
            return run_name(self.subject)
        return self.order.folder.resolve().name

    def _animations(self, name: str, deck: bool) -> Iterator[Export]:
        order, kind = self.order, FORMATS[name]
        limits = order.budget(name), order.most_frames(name)
        if kind.takes == "slides" and deck:
            yield Export(Talk([self.chapter]), kind, order.folder, DECK, *limits)
        if kind.takes in ("slides", "run"):
            return
        for clip in self.clips:
            if not kind.suffix:
                yield Export(clip, kind, *order.frames_place(clip.scene), *limits)
                continue
            shown = clip.last() if kind.still else clip
            yield Export(shown, kind, order.folder, f"{clip.scene}{kind.suffix}", *limits)
            if self._twins and order.is_for_destination(name):
                twin = snippets.dark_twin(Path(f"{clip.scene}{kind.suffix}")).name
                yield Export(clip.but(theme="dark"), kind, order.folder, twin, *limits)

    def _stills(self) -> Iterator[Export]:
        order = self.order
        for clip in self.clips:
            yield Export(clip.last(), POSTER, order.folder, f"{clip.scene}.png", order.budget())
        vectors = [name for name in order.formats if name in ("svg", "pdf")]
        kinds = [(POSTER, order.budget()), *((FORMATS[n], order.budget(n)) for n in vectors)]
        # If no scene goes through the iterations, the first says so.
        following = [clip for clip in self.clips if clip.made.follows_training] or self.clips
        for clip in following:
            for iteration in order.at:
                for kind, budget in kinds:
                    name = f"{clip.scene}-{iteration}{kind.suffix}"
                    yield Export(clip.still(iteration), kind, order.folder, name, budget)


def _shown(clip: Footage, path: Path, cut: Cut) -> snippets.Shown:
    reel = clip.reel(cut._replace(size=clip.look.size))
    return snippets.Shown(path, clip.alt, reel.loop, reel.durations, reel.stops)
