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
  # the classic run, as three GIFs in gallery/sine/
  python -m animate
  # a curve through your own table, ready for a blog
  python -m animate cars.csv --x speed --y dist --for github
  # a boundary between classes
  python -m animate --dataset moons
  python -m animate penguins.csv --x length,depth --y species
  # an explainer, and runs side by side
  python -m animate --scene backprop --hidden 3
  python -m animate --compare activation=sigmoid,tanh,relu
  # a still for a paper, and the numbers behind it
  python -m animate --function "x*sin(x)" --at 500 --format svg,csv
  # other looks, without training again
  python -m animate gallery/sine/run.npz --theme dark --title "Again"
  # slides with a question and its answer, in Japanese
  python -m animate --lesson overfitting --for powerpoint --lang ja

Another run's files, and any that you changed, move into earlier/.
The exit status is 2 for bad input, and 130 after Ctrl-C."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        message = message.replace("expected 2 arguments", "give two values with a space between")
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
        help="a table (CSV, text or xlsx), - for standard input, or a saved run.npz "
        "(default a noisy sine)",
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
        lead = {"NAME": "One of", "NAME,...": "Any of"}.get(kind.metavar, "Also takes")
        text += f". {lead}: {', '.join(kind.choices)}"
    if kind.spell_each and "repeated" not in text:
        text += "; may be repeated"
    settings = {"metavar": kind.metavar, "help": text.replace("%", "%%")}
    if " " in kind.metavar:
        settings["metavar"] = f'"{kind.metavar}"'
    if isinstance(kind.metavar, tuple):
        settings["nargs"] = len(kind.metavar)
    if kind.spell_each:
        settings["action"] = "append"
    return settings
