"""A player in one file that works offline. Without scripts it is the poster."""

import base64
import json
from collections.abc import Iterator
from html import escape
from pathlib import Path

from animate.formats.palette import Palette
from animate.formats.png import encode
from animate.formats.reel import Pixels, Reel
from animate.painters.colours import hex_colour


def write(reel: Reel, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(
            f'<!doctype html>\n<html lang="{reel.look.lang}">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{escape(reel.title)}</title>\n"
            '<body style="margin:0;display:flex;justify-content:center;'
            f'background:{hex_colour(reel.look.colours.background)}">\n'
        )
        file.writelines(player(reel))
        file.write("</body>\n</html>\n")


def player(reel: Reel) -> Iterator[str]:
    """The player as a piece of a page, in parts, so that no more than a frame is held."""
    look, theme, palette = reel.look, reel.look.colours, Palette(reel)

    def address(pixels: Pixels) -> str:
        return "data:image/png;base64," + base64.b64encode(encode(pixels, palette)).decode()

    facts = {
        "durations": reel.ticks(1000),
        "captions": [reel.caption(frame) for frame in range(len(reel))],
        "loop": reel.loop,
        **{word: look.say(word) for word in ("play", "pause", "frame")},
        **{name: hex_colour(getattr(theme, name)) for name in ("background", "ink", "fit")},
    }
    yield (
        f'<div class="animate-player" style="max-width:100%;width:{look.size.width}px" '
        f'data-facts="{escape(json.dumps(facts))}" data-frames="'
    )
    for frame in range(len(reel) - 1):
        yield address(reel.frame(frame)) + " "
    yield (
        f'">\n<img src="{address(reel.pixels(len(reel) - 1))}" alt="{escape(reel.alt)}" '
        f'width="{look.size.width}" height="{look.size.height}" style="display:block;width:100%;'
        'height:auto;max-height:calc(100vh - 5em);object-fit:contain">\n</div>\n'
        f"<script>\n{Path(__file__).with_name('player.js').read_text('utf-8')}</script>\n"
    )
