"""The functions of the Python API. Their keywords are the command line's options.

api.pyi spells those out. After a change here or to an option, run: python tests/api_stub.py
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from animate import jobs
from animate.files import FilePath, user_path
from animate.jobs import subjects
from animate.keywords import takes
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.progress import silent
from animate.publishing.published import Published
from animate.style.look import Look

if TYPE_CHECKING:
    from animate.clip.clip import Clip
    from animate.clip.live import Live
    from animate.recording.recorder import Recorder

Subject = Run | Mapping[Any, Run]


@takes(*jobs.TRAINING)
def train(source: Any = None, targets: Any = None, **options: Any) -> Run | Comparison:
    """Train the built-in network, and return a Run, or with `compare` a Comparison.

    train()                                   # the classic run
    train(x, y, hidden=10)                    # arrays, lists, or pandas or polars columns
    train("cars.csv", x="speed", y="dist")    # a table, or a data frame
    train(function="x*sin(x)", compare="activation=sigmoid,relu")
    """
    return subjects.train(source, targets, options)


@takes(*jobs.DRAWING)
def render(run: Subject, scene: Any = "fit", **options: Any) -> "Clip":
    """A Clip of one scene of a Run, or of several side by side in a mapping from label to Run.

    `scene` is a name, or an object with a `draw` method.

        render(run, scene="units", theme="dark", fps=20).save("units.gif")
    """
    from animate.jobs import clips

    return clips.render(run, scene, options)


@takes(*jobs.GROUPS)
def publish(source: Subject | FilePath | None = None, **options: Any) -> Published:
    """Do all that the command line does. `source` may also be a Run or a mapping of them.

    publish(recorder.run, for_="powerpoint", out="talk").files
    """
    from animate.jobs.publish import publish

    return publish(source, options, silent)


@takes(Look)
def live(recorder: "Recorder", scene: Any = "fit", **options: Any) -> "Live":
    """In a notebook, show a picture that follows the loop.

    with animate.live(recorder):
        for _ in range(3000): ...
    """
    from animate.jobs import clips

    return clips.live(recorder, scene, options)


def made_with(path: FilePath) -> str:
    """The command that made one of our GIFs, with TABLE and FONT in place of files' names."""
    from animate.formats.gif import command

    return command(user_path(path, "made_with()"))
