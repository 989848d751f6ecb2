"""The functions of the Python API. Their keywords are the command line's options."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from animate import lessons
from animate.clip.options import Playback
from animate.errors import AnimateError
from animate.model.comparison import Comparison, members
from animate.model.run import Run
from animate.options import check_known, choice, convert, flag
from animate.progress import Report, silent
from animate.publishing.options import Output
from animate.recording.recorder import Recorder
from animate.scenes import SCENES
from animate.style.look import Look
from animate.training import experiment

if TYPE_CHECKING:
    from animate.clip.clip import Clip
    from animate.clip.deck import Quiz
    from animate.clip.live import Live
    from animate.publishing.job import Published

FilePath = str | os.PathLike[str]
Subject = Run | Mapping[Any, Run]

GROUPS = (*experiment.GROUPS, lessons.LessonOptions, Look, Playback, Output)


def train(source: Any = None, targets: Any = None, /, **options: Any) -> Any:
    """Train the built-in network, and return a Run, or with `compare` a Comparison.

    train()                                   # the classic run
    train(x, y, hidden=10)                    # arrays, lists, or pandas or polars columns
    train("cars.csv", x="speed", y="dist")    # a table
    train(function="x*sin(x)", compare="activation=sigmoid,relu")
    """
    check_known(options, *experiment.GROUPS)
    if source is None and not isinstance(options.get("x"), str | int | None):
        source, targets = options.pop("x"), options.pop("y", None)
    elif targets is None and source is not None and not isinstance(source, str | os.PathLike):
        targets = options.pop("y", None)
    if targets is not None and source is not None and not isinstance(targets, str | int):
        source = (source, targets)
    elif targets is not None or not isinstance(source, str | os.PathLike | None):
        raise AnimateError(
            'Give two columns, as in train(table["a"], table["b"]), or the path of a file.'
        )
    return experiment.conduct(source, options, silent)


def render(run: Subject, scene: Any = "fit", **options: Any) -> "Clip":
    """A Clip of one scene of a Run, or of several side by side in a mapping from label to Run.

    `scene` is a name, or an object with a `draw` method.

        render(run, scene="units", theme="dark", fps=20).save("units.gif")
    """
    from animate.clip.clip import Clip

    check_known(options, Look, Playback)
    if not hasattr(scene, "draw"):
        scene = convert("scene", choice(SCENES), scene)
    return Clip(
        _prepared(_subject(run), [scene]), scene, Look.pick(options), Playback.pick(options)
    )


def publish(source: Subject | FilePath | None = None, **options: Any) -> "Published":
    """Do all that the command line does. `source` may also be a Run or a mapping of them.

    publish(recorder.run, for_="powerpoint", out="talk").files
    """
    check_known(options, *GROUPS)
    return carry_out(
        source, {name: value for name, value in options.items() if value is not None}, silent
    )


def carry_out(source: Any, given: dict[str, Any], report: Report) -> "Published":
    name, lesson = lessons.LessonOptions.pick(given).lesson, None
    if name:
        if source is not None:
            raise AnimateError("A --lesson has its own data. Leave out either it or your file.")
        lesson = lessons.find(name)
        given = lesson.settings(given)
    path = Path(source) if isinstance(source, str | os.PathLike) else None
    trained = path.suffix.lower() == ".npz" if path else source is not None
    for group in experiment.GROUPS:
        group.pick(given)
        for option in set(group.names()).intersection(given) if trained else ():
            raise AnimateError(
                f"{flag(option)} is for training, and this run is already trained. Leave it out."
            )

    from animate.clip.deck import Quiz
    from animate.publishing.job import Job

    job = Job(name or ("sine" if source is None else _name(path)), given)

    def make() -> Run | Comparison:
        if not trained:
            subject = experiment.conduct(source, given, report, job.check_labels)
        elif path:
            from animate.model.storage import load

            subject = load(path)
        else:
            subject = _subject(source)
        return _prepared(subject, job.output.scene or ())

    def ask(subject: Run | Comparison, look: Look) -> "Quiz":
        assert lesson
        return Quiz(look.say(lesson.question), lesson.answer(subject, look))

    return job.publish(make, report, ask if lesson else None)


def live(recorder: Recorder, scene: Any = "fit", **options: Any) -> "Live":
    """In a notebook, show a picture that follows the loop.

    with animate.live(recorder):
        for _ in range(3000): ...
    """
    from animate.clip.live import Live

    check_known(options, Look)
    return Live(recorder, lambda run: render(run, scene, **options))


def made_with(path: FilePath) -> str:
    """The command that made one of our GIFs."""
    from animate.formats.gif import command

    return command(Path(path))


def _name(path: Path | None) -> str:
    return (
        "run" if path is None else "stdin" if str(path) == "-" else path.stem.strip(".") or "table"
    )


def _subject(run: Any) -> Run | Comparison:
    if isinstance(run, Run | Comparison):
        return run
    if isinstance(run, Mapping):
        return Comparison(run)
    raise AnimateError(
        f"Give a Run, not a {type(run).__name__}: what train() or load() returns, or recorder.run."
    )


def _prepared(subject: Run | Comparison, scenes: Any) -> Run | Comparison:
    """Drawing cannot evaluate a network, so the loss landscape is worked out for it here."""
    if "landscape" not in scenes:
        return subject
    from animate.training.landscape import with_landscape

    runs = {label: with_landscape(run) for label, run in members(subject).items()}
    return Comparison(runs, subject.settings) if isinstance(subject, Comparison) else runs[""]
