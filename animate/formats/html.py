"""A player in one file that works offline and paints vectors. Without scripts it is the poster."""

import zlib
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from animate.formats.player import layout, links
from animate.formats.player.controls import characters, controls
from animate.formats.player.packing import packed_json
from animate.formats.reel import Reel
from animate.formats.svg import frame
from animate.marks.kinds import Dots
from animate.painters import svg
from animate.painters.colours import hex_colour
from animate.style.sizes import Size
from animate.style.text import clean

_LEAST_SCALE = 0.75  # below it a wide layout's labels would be under 12 pixels high
_BAR = 60  # pixels that the controls take
_CROWD = 1000  # more still dots than this are worth a layer that the browser paints only once


def write(reel: Reel, path: Path) -> None:
    size = reel.look.size
    # As wide as fits the window, but a low window scrolls rather than make the text too small.
    tallest = f"(100vh - {_BAR}px) * {size.width / size.height:.4f}"
    width = f"max({_least_width(size) + 1}px, {tallest})"
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(
            f'<!doctype html>\n<html lang="{reel.look.lang}">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{escape(clean(reel.title))}</title>\n"
            '<link rel="icon" href="data:,">\n'
            '<body style="margin:0;display:flex;justify-content:center;'
            f'background:{hex_colour(reel.look.colours.background)}">\n'
        )
        file.writelines(_player(reel, {"data-alone": "", "style": f"width:{width}"}))
        file.write("</body>\n</html>\n")


def player(reel: Reel) -> Iterator[str]:
    """The player as a piece of another page. Its height follows from its width alone."""
    size = reel.look.size
    width = round(size.width / size.scale) if size.narrow else size.width
    # JupyterLab would take the arrow keys for itself.
    return _player(reel, {"data-lm-suppress-shortcuts": "", "style": f"width:{width}px"})


def _player(reel: Reel, attributes: svg.Attributes) -> Iterator[str]:
    reels = [reel, reel.narrow()] if reel.narrow else [reel]
    stock = layout.Stock(reel.look.colours)
    stock.fonts.add(characters(reel.look), False, reel.look.colours.font)
    layouts = [_layout(each, stock, share, len(reels)) for share, each in enumerate(reels)]
    layouts[-1]["from"] = 0
    # Other players on the page have other letters in their fonts, so each has a name of its own.
    identity = f"{list(stock.words.numbers)}{stock.fonts.rules()}{layouts[0]['from']}"
    name = f"animate-{zlib.crc32(identity.encode()):08x}"
    host = {
        **attributes,
        "class": f"animate-player {name}",
        "lang": reel.look.lang,
        "role": "group",
        "aria-label": clean(reel.title),
        "data-facts": packed_json({**_facts(reel, stock), "layouts": layouts}),
        "data-columns": stock.columns.packed(),
    }
    rules = (
        f"\n{stock.fonts.rules(name + ' ')}"
        f".{name}{{max-width:100%;container-type:inline-size;"
        f"font-family:{stock.fonts.families(name + ' ')}}}\n"
        f".{name}>svg{{display:block;width:100%;height:auto}}\n"
        f".{name}>svg+svg{{display:none;max-width:500px;margin:auto}}\n"
        f"@container (width<{layouts[0]['from']}px)"
        f"{{.{name}>svg{{display:none}}.{name}>svg+svg{{display:block}}}}\n"
    )
    yield svg.tag("style", {}, rules) + "\n"
    yield svg.tag("div", host, "\n".join(map(_poster, reels)))
    yield f"\n<script>{{\n{_asset('paint.js')}\n{_asset('play.js')}}}</script>\n"


def _layout(reel: Reel, stock: layout.Stock, done: int, count: int) -> dict[str, Any]:
    """One of `count` layouts, of which so many are `done`."""
    size, still, frames = reel.look.size, layout.still(reel.still, stock), list[list[int]]()
    for rows in layout.frames(reel, stock):
        reel.report("drawing", (done + len(frames) / len(reel)) / count)
        frames.append(rows)
    return {
        "from": _least_width(size),
        "narrow": size.narrow,
        "viewBox": frame(size)["viewBox"],
        "still": still,
        "crowded": sum(len(mark.points) for mark in reel.still if isinstance(mark, Dots)) > _CROWD,
        "frames": frames,
    }


def _facts(reel: Reel, stock: layout.Stock) -> dict[str, Any]:
    """All that the scripts are told, but the frames."""
    look, linked = reel.look, list(stock.links.numbers)
    inks = ("background", "panel", "muted", "ink", "fit")
    colours = ";".join(f"--{ink}:{hex_colour(getattr(look.colours, ink))}" for ink in inks)
    root = {**svg.ROOT, "aria-hidden": "true"}
    sheets = svg.tag("svg", root, svg.clips(stock.clips)) + svg.tag("svg", root)
    picture = {"id": "picture", "role": "img", "aria-label": clean(reel.alt)}
    body = svg.tag("div", picture, sheets) + controls(reel)
    return {
        **layout.tables(stock),
        "markup": svg.tag("style", {}, _asset("player.css"))
        + svg.tag("div", {"id": "player", "style": colours}, body),
        "links": links.described(linked, look),
        "tabs": links.tab_order(linked),
        "durations": reel.ticks(1000),
        "captions": [reel.caption(at) for at in range(len(reel))],
        "iterations": [each if each is None else int(each) for each in reel.iterations],
        "stops": list(reel.stops),
        "loop": reel.loop,
        "says": {word: look.say(f"player.{word}") for word in ("play", "pause", "nearest")},
    }


def _poster(reel: Reel) -> str:
    marks = [*reel.still, *reel.moving(len(reel) - 1)]
    root = {**frame(reel.look.size), "aria-label": clean(reel.alt)}
    return svg.tag("svg", root, svg.painted(marks, layout.PLACES, layout.LAYERS))


def _least_width(size: Size) -> int:
    """The narrowest that a layout is shown, where there is a narrower one."""
    return 500 if size.narrow else round(_LEAST_SCALE * size.width / size.scale)


def _asset(name: str) -> str:
    return (Path(__file__).with_name("player") / name).read_text("utf-8")
