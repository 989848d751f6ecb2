"""All the files of one command. They are written aside, and put in place when all are whole."""

import functools
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from animate.clip.budget import Cut, OverBudget
from animate.clip.deck import Quiz
from animate.clip.export import Export
from animate.clip.footage import Footage
from animate.clip.options import Playback
from animate.errors import AnimateError
from animate.files import check_target, staging
from animate.formats import FORMATS, POSTER
from animate.marks.lettering import Lettering
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.progress import Report
from animate.publishing import snippets, workers
from animate.publishing.destinations import DESTINATIONS
from animate.publishing.options import Output
from animate.style.look import Look

WORTH_KEEPING = 5  # seconds of training


@dataclass(frozen=True)
class Published:
    subject: Run | Comparison
    files: list[Path]
    notes: list[str]  # what was given up to meet a limit
    quiz: Quiz | None = None


class Job:
    """Making one checks all that can be checked without the run."""

    def __init__(self, name: str, given: Mapping[str, Any]) -> None:
        self.output = output = Output.pick(given)
        self.destination = destination = DESTINATIONS.get(output.for_ or "")
        size = given.get("size") or (destination and destination.size)
        self.look, self.playback = Look.pick({**given, "size": size}), Playback.pick(given)
        self.formats = output.format or (destination.formats[:1] if destination else ("gif",))
        self.folder = output.out or Path("gallery", name)
        self.frames = output.out / "frames" if output.out else Path("frames", name)
        if destination:
            destination.check(str(output.for_), self.formats, self.look.size)
        for each in self.formats:
            FORMATS[each].check()

    def check_labels(self, x: str, y: str) -> None:
        """Refuse text that cannot be drawn."""
        look = self.look
        for text in (
            look.title or "",
            x if look.xlabel is None else look.xlabel,
            y if look.ylabel is None else look.ylabel,
        ):
            Lettering(look.colours).width(text)

    def publish(
        self,
        make: Callable[[], Run | Comparison],
        report: Report,
        ask: Callable[[Run | Comparison, Look], Quiz] | None = None,
    ) -> Published:
        """`make` gives the run, and is called once the folders are known to be writable."""
        with ExitStack() as stack:
            scratch = {self.folder: stack.enter_context(staging(self.folder))}
            if "png" in self.formats:
                scratch[self.frames] = stack.enter_context(staging(self.frames))
            start, subject = time.monotonic(), make()
            if time.monotonic() - start > WORTH_KEEPING:
                stack.enter_context(_rescuing(subject, self.folder / "unfinished.npz"))
            quiz = ask(subject, self.look) if ask else None
            exports = self._exports(subject, quiz)
            paths = [scratch[each.target.parent] / each.target.name for each in exports]
            cuts = _write(exports, paths, report)

            others = scratch[self.folder] / "others"
            subject.save(others / "run.npz")
            for name, text in self._texts(exports, cuts, quiz).items():
                (others / name).write_text(text, "utf-8", newline="\n")
            for each in others.iterdir():
                check_target(self.folder / each.name)
            files = [file for export, path in zip(exports, paths) for file in export.install(path)]
            files += [each.replace(self.folder / each.name) for each in sorted(others.iterdir())]
        notes = [note for export, cut in zip(exports, cuts) if (note := export.note(cut))]
        return Published(subject, files, notes, quiz)

    def _exports(self, subject: Run | Comparison, quiz: Quiz | None) -> list[Export]:
        output, destination = self.output, self.destination
        words = tuple(Output(for_=output.for_, max_size=output.max_size).arguments())
        limit = min(
            filter(None, [output.max_size, destination and destination.limit]), default=None
        )
        twins = bool(destination and destination.dark_too)
        look = (
            replace(self.look, theme="light") if twins and self.look.theme == "dark" else self.look
        )
        clips = [
            Footage(subject, scene, look, self.playback, words)
            for scene in output.scene or _usual(subject)
        ]

        exports = []
        for name in self.formats:
            kind, wanted = FORMATS[name], bool(destination and name in destination.formats)
            budget = limit if wanted else output.max_size
            most = destination.most_frames(look.size) if destination and wanted else None
            if kind.takes == "slides":
                exports.append(
                    Export(clips, kind, self.folder / f"slides{kind.suffix}", budget, most, quiz)
                )
                continue
            for clip in clips:
                target = (
                    self.folder if kind.suffix else self.frames
                ) / f"{clip.scene}{kind.suffix}"
                exports.append(Export([clip], kind, target, budget, most))
                if twins and wanted:
                    exports.append(
                        Export(
                            [clip.but(clip.scene, theme="dark")],
                            kind,
                            snippets.dark_twin(target),
                            budget,
                            most,
                        )
                    )
        return exports + [
            Export([clip], POSTER, self.folder / f"{clip.scene}.png", limit) for clip in clips
        ]

    def _texts(self, exports: list[Export], cuts: list[Cut], quiz: Quiz | None) -> dict[str, str]:
        texts = {}
        if destination := self.destination:
            kind = FORMATS[next(name for name in self.formats if name in destination.formats)]
            shown = [
                _shown(clip, export.target, cut)
                for export, cut in zip(exports, cuts)
                if export.format == kind and not export.target.stem.endswith("-dark")
                for clip in export.clips
            ]
            texts[destination.snippet.name] = destination.snippet.text(shown)
        if quiz:
            texts["lesson.md"] = _lesson_page(exports, quiz, self.look)
        return texts


def _shown(clip: Footage, path: Path, cut: Cut) -> snippets.Shown:
    frames = min(cut.frames, len(clip))
    rate = frames / (sum(clip.durations) - clip.playback.hold)
    return snippets.Shown(path, clip.alt, frames, rate, not clip.playback.once)


def _lesson_page(exports: list[Export], quiz: Quiz, look: Look) -> str:
    gifs = [each for each in exports if each.format == FORMATS["gif"]]
    pictures = gifs or [each for each in exports if each.format == POSTER]
    paragraphs = [
        f"# {snippets.markdown(exports[0].clips[0].title)}",
        snippets.markdown(quiz.question),
        *(snippets.image(each.clips[0].alt, each.target.name) for each in pictures),
        f"## {look.say('answer')}",
        snippets.markdown(quiz.answer),
    ]
    return "\n\n".join(paragraphs) + "\n"


@contextmanager
def _rescuing(subject: Run | Comparison, path: Path) -> Iterator[None]:
    """A long training is not lost to a scene or a budget that turns out to be impossible."""
    try:
        yield
    except AnimateError as error:
        subject.save(path)
        raise AnimateError(f"{error} The run is kept: give {path} as the source.") from None


def _usual(subject: Run | Comparison) -> tuple[str, ...]:
    if isinstance(subject, Comparison):
        return "fit", "loss", "overview"
    return ("fit", "loss") if subject.weights is None else ("fit", "loss", "units")


def _write(exports: list[Export], paths: list[Path], report: Report) -> list[Cut]:
    for export in exports:
        export.check()
    order = sorted(range(len(exports)), key=lambda at: -exports[at].effort)
    tasks = [functools.partial(_attempt, exports[at], paths[at]) for at in order]
    method = workers.start_method(sum(export.pixels for export in exports))
    results = dict(zip(order, workers.perform(tasks, method, report)))
    cuts = [cut for _, cut in sorted(results.items()) if isinstance(cut, Cut)]
    if len(cuts) < len(exports):
        raise max(
            (each for each in results.values() if isinstance(each, OverBudget)),
            key=lambda each: each.least,
        )
    return cuts


def _attempt(export: Export, path: Path, report: Report) -> Cut | OverBudget:
    """A missed budget is returned, so that the message can name a size that every file can meet."""
    try:
        return export.write(path, report)
    except OverBudget as error:
        return error
