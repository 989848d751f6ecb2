"""Write animate/api.pyi, which spells out every option as a typed keyword for editors.

python tests/api_stub.py
"""

import types
import typing
from dataclasses import fields
from pathlib import Path

from animate import jobs
from animate.style.look import Look

PATH = Path(__file__).resolve().parents[1] / "animate" / "api.pyi"

# What an option takes from Python, where that is more than its field's type tells.
TAKES = {
    "x": "Any",
    "y": "Any",
    "sheet": "str | int",
    "where": "Mapping[str, object] | Iterable[str]",
    "range": "Iterable[float] | str",
    "compare": "Mapping[str, Iterable[object]] | str",
    "size": "tuple[int, int] | str",
    "xlim": "Iterable[float | str | date]",
    "ylim": "Iterable[float | str | date]",
    "label": "Mapping[Any, str] | Iterable[str]",
    "color": "Mapping[Any, str] | Iterable[str]",
    "note": "Mapping[int, str] | Iterable[str]",
    "font": "FilePath",
    "out": "FilePath",
    "max_size": "int | str",
}

HEAD = """\
# Written by tests/api_stub.py from the options' declarations. Do not edit.

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, overload

from animate.clip.clip import Clip
from animate.clip.live import Live
from animate.files import FilePath
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.publishing.published import Published
from animate.recording.recorder import Recorder
from animate.style.themes import Theme
"""


def taken(kind):
    """The type that is accepted for a field of this type. One value stands for a tuple of one."""
    if typing.get_origin(kind) in (types.UnionType, typing.Union):
        parts = (taken(each) for each in typing.get_args(kind) if each is not types.NoneType)
        return " | ".join(dict.fromkeys(parts))
    if typing.get_origin(kind) is typing.Literal:
        return "str"
    if typing.get_origin(kind) is tuple:
        item = taken(typing.get_args(kind)[0])
        return "Iterable[str]" if item == "str" else f"{item} | Iterable[{item}] | str"
    return kind.__name__


def keywords(*groups):
    return {
        each.name: f"{each.name}: {TAKES.get(each.name) or taken(each.type)} | None = ..."
        for group in groups
        for each in fields(group)
    }


def function(name, own, options, result):
    lines = "".join(f"    {each},\n" for each in (*own, "*", *options.values()))
    return f"def {name}(\n{lines}) -> {result}: ...\n"


def text():
    data, training = ("source: Any = None", "targets: Any = None"), keywords(*jobs.TRAINING)
    alone = {**training, "compare": "compare: None = None"}
    compared = {**training, "compare": f"compare: {TAKES['compare']}"}
    subject, scene = "Run | Mapping[Any, Run]", 'scene: Any = "fit"'
    source = f"source: {subject} | FilePath | None = None"
    functions = [
        "@overload\n" + function("train", data, alone, "Run"),
        "@overload\n" + function("train", data, compared, "Comparison"),
        function("render", [f"run: {subject}", scene], keywords(*jobs.DRAWING), "Clip"),
        function("publish", [source], keywords(*jobs.GROUPS), "Published"),
        function("live", ["recorder: Recorder", scene], keywords(Look), "Live"),
        "def made_with(path: FilePath) -> str: ...\n",
    ]
    return HEAD + "\n" + "".join(functions)


if __name__ == "__main__":
    PATH.write_text(text(), "utf-8", newline="\n")
