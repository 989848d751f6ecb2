"""The argument parser, made from the options that each layer declares."""

import argparse
import re
from dataclasses import Field, fields
from typing import Any, NoReturn

from animate import jobs
from animate.errors import AnimateError
from animate.options import flag, spell, suggestion
from animate.version import __version__

_HEADINGS = {
    "DataOptions": "data",
    "TrainingOptions": "training",
    "RecordingOptions": "recording",
    "CompareOptions": "teaching",
    "LessonOptions": "teaching",
    "Look": "picture",
    "Playback": "playback",
    "Output": "output",
}

_EXAMPLES = """examples:
  python -m animate                                  the classic run, as three GIFs
  python -m animate cars.csv --x speed --y dist      your own table
  python -m animate --function "x*sin(x)" --pace change
  python -m animate gallery/sine/run.npz --theme dark --title "Again, without training"
  python -m animate --compare activation=sigmoid,tanh,relu
  python -m animate --lesson overfitting --for powerpoint --lang ja"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        unknown = re.match(r"unrecognized arguments: (--[^\s=]+)", message)
        hint = suggestion(unknown[1], self._option_string_actions) if unknown else ""
        raise AnimateError(f"{message}.{hint} See --help.")


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="python -m animate",
        usage="%(prog)s [SOURCE] [options]",
        description="Show a neural network learning, as GIFs, videos and slides.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    # Else "-1e-3" and the formula "-x**2" would be taken for options.
    parser._negative_number_matcher = re.compile(r"-(?!-|h$)")
    parser.add_argument(
        "source",
        nargs="?",
        metavar="SOURCE",
        help="a table, - for standard input, or a saved run.npz (default a noisy sine)",
    )
    parser.add_argument("--version", action="version", version=f"animate {__version__}")
    sections = {
        heading: parser.add_argument_group(heading) for heading in dict.fromkeys(_HEADINGS.values())
    }
    for group in jobs.GROUPS:
        for option in fields(group):
            sections[_HEADINGS[group.__name__]].add_argument(
                flag(option.name), dest=option.name, **_settings(option)
            )
    sections["output"].add_argument(
        "--json", action="store_true", help="print the results as one JSON object"
    )
    sections["output"].add_argument(
        "--quiet", action="store_true", help="no progress and no summary"
    )
    return parser


def _settings(option: Field[Any]) -> dict[str, Any]:
    kind, text = option.metadata["kind"], option.metadata["help"]
    if kind.metavar is None:
        return {"action": "store_true", "help": text}
    if option.default not in (None, ()):
        text += f" (default {spell(option.default).replace(',', ' ')})"
    if kind.choices:
        text += f": {', '.join(kind.choices)}"
    settings = {"metavar": kind.metavar, "help": text.replace("%", "%%")}
    if isinstance(kind.metavar, tuple):
        settings["nargs"] = len(kind.metavar)
    if kind.spell_each:
        settings["action"] = "append"
    return settings
