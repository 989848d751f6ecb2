"""The markup of the player's controls. play.js finds each by its id."""

from html import escape

from animate.formats.reel import Reel
from animate.painters.svg import tag
from animate.style.look import Look

_SPEEDS = (0.25, 0.5, 1, 2, 4)
_ICONS = {
    "play": "M8.5 5.5v13l10.5-6.5z",
    "pause": "M7 6h3.5v12H7zm6.5 0H17v12h-3.5z",
    "back": "M6 6h2.2v12H6zm12 0v12l-9-6z",
    "next": "M18 6h-2.2v12H18zM6 6v12l9-6z",
}


def characters(look: Look) -> str:
    """All that the controls can show, for the page's own fonts."""
    words = (look.say(f"player.{word}") for word in ("iteration", "speed", "nearest"))
    return "".join(words) + "0123456789 ./×"


def controls(reel: Reel) -> str:
    """Those that have no use in this reel are hidden."""
    say = reel.look.say

    def button(id: str, label: str, *icons: str) -> str:
        paths = "".join(tag("path", {"class": each, "d": _ICONS[each]}) for each in icons)
        picture = tag("svg", {"viewBox": "0 0 24 24", "aria-hidden": "true"}, paths)
        return tag("button", {"id": id, "aria-label": label, "title": label}, picture)

    def hidden(used: bool) -> dict[str, str]:
        return {} if used else {"hidden": ""}

    slider = (
        f'<input id="slider" type="range" min="0" max="{len(reel) - 1}" '
        f'aria-label="{escape(say("player.frame"))}">'
    )
    iterations = [each for each in reel.iterations if each is not None]
    digits = max(4, len(str(max(iterations, default=0))))
    iteration = tag(
        "label",
        hidden(len(set(iterations)) > 1),
        f"{escape(say('player.iteration'))} "
        f'<input id="iteration" type="number" inputmode="numeric" style="width:{digits}ch">',
    )
    stages = tag(
        "span",
        {"id": "stages", **hidden(len(reel.stops) > 1)},
        button("back", say("player.back"), "back")
        + tag("span", {"id": "stage"})
        + button("next", say("player.next"), "next"),
    )
    speeds = "".join(
        f'<option value="{each}"{" selected" if each == 1 else ""}>{each}×</option>'
        for each in _SPEEDS
    )
    speed = tag(
        "label", {}, f"{escape(say('player.speed'))} {tag('select', {'id': 'speed'}, speeds)}"
    )
    first = tag(
        "span", {"id": "main"}, button("toggle", say("player.play"), "play", "pause") + slider
    )
    bar = tag("div", {"id": "bar", **hidden(len(reel) > 1)}, first + stages + iteration + speed)
    return bar + tag("div", {"id": "notice", "role": "status"}) + tag("div", {"id": "parts"})
