"""What lights up together when the reader points at a unit, a weight or a compared run."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from animate.marks.kinds import Unit, Weight
from animate.style.look import Look


class Link(NamedTuple):
    run: str
    part: Unit | Weight | None  # of the network; None for the run as a whole


NO_LINK = Link("", None)


def link(run: str, key: object) -> Link:
    return Link(run, key if isinstance(key, Unit | Weight) else None)


def described(links: Sequence[Link], look: Look) -> list[dict[str, Any]]:
    """For each link: those that it `lights`, those that it `spares` from dimming, and its name."""
    numbers = {each: number for number, each in enumerate(links)}
    lit, spared = defaultdict[Link, list[Link]](list), defaultdict[Link, list[Link]](list)
    for each in links:
        lit[each].append(each)
        if each.part is not None:
            lit[Link(each.run, None)].append(each)
        if isinstance(each.part, Weight):
            source, target = (Link(each.run, end) for end in each.part)
            for end, other_end in ((source, target), (target, source)):
                lit[each].append(end)
                lit[end].append(each)
                spared[end].append(other_end)
    return [
        {
            "lights": [numbers[other] for other in lit[each] if other in numbers],
            "spares": [numbers[other] for other in spared[each] if other in numbers],
            "part": each.part is not None,
            "name": _name(each, look),
        }
        for each in links
    ]


def tab_order(links: Sequence[Link]) -> list[int]:
    """Run by run, then layer by layer, and in a layer in the order of painting."""
    runs = list(dict.fromkeys(each.run for each in links))
    stops = [
        (runs.index(each.run), each.part.layer if isinstance(each.part, Unit) else -1, number)
        for number, each in enumerate(links)
        if each != NO_LINK and not isinstance(each.part, Weight)
    ]
    return [number for _, _, number in sorted(stops)]


def _name(each: Link, look: Look) -> str:
    if not isinstance(each.part, Unit):
        return each.run
    layer, number = int(each.part.layer), int(each.part.number) + 1
    name = look.say("player.unit" if layer else "player.input", layer=layer, number=number)
    return look.say("player.of", part=name, run=each.run) if each.run else name
