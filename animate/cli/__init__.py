"""The command line."""

import io
import signal
import sys
from collections.abc import Sequence

from animate.cli.parser import make_parser
from animate.errors import AnimateError
from animate.jobs.publish import publish
from animate.progress import Progress, say, silent


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as after Ctrl-C
    try:
        _run(arguments)
    except AnimateError as error:
        _complain(str(error), error)
        return 2
    except KeyboardInterrupt as error:
        _complain("Stopped. Earlier files are whole.", error)
        return 130
    finally:
        say("", sys.stdout)  # --help may still be waiting in the buffer of a closed pipe
    return 0


def _run(arguments: Sequence[str] | None) -> None:
    given = vars(make_parser().parse_args(arguments))
    source, as_json, quiet = (given.pop(name, None) for name in ("source", "json", "quiet"))
    progress = Progress()
    try:
        published = publish(source, given, silent if quiet else progress)
    finally:
        progress.clear()

    from animate.cli import summary

    if as_json:
        say(summary.as_json(published) + "\n", sys.stdout)
    lines = published.notes if quiet else [*summary.lines(published), *published.notes]
    say("".join(line + "\n" for line in lines), sys.stderr)


def _complain(message: str, error: BaseException) -> None:
    notes = getattr(error, "__notes__", [])
    say(" ".join(["animate:", message, *notes]) + "\n", sys.stderr)
