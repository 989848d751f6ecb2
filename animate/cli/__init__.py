"""The command line."""

import io
import json
import signal
import sys
from collections.abc import Sequence

from animate import api
from animate.cli import summary
from animate.cli.parser import make_parser
from animate.errors import AnimateError
from animate.progress import Progress, silent


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as after Ctrl-C
    progress = Progress()
    try:
        given = vars(make_parser().parse_args(arguments))
        source, as_json, quiet = (given.pop(name, None) for name in ("source", "json", "quiet"))
        try:
            published = api.carry_out(source, given, silent if quiet else progress)
        finally:
            progress.clear()
    except AnimateError as error:
        print(f"animate: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("animate: Stopped. Earlier files are whole.", file=sys.stderr)
        return 130
    if as_json:
        print(json.dumps(summary.facts(published)))
    for line in [*([] if quiet else summary.lines(published)), *published.notes]:
        print(line, file=sys.stderr)
    return 0
