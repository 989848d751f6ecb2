"""Fitting a file into a number of bytes, by giving up the least visible things first."""

from bisect import bisect_left
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import NamedTuple

from animate.clip.options import spell_bytes
from animate.errors import AnimateError
from animate.formats import Lever
from animate.style.sizes import SMALLEST, Size

FLUID = 16  # with fewer frames than this the motion suffers more than a smaller picture does


class Cut(NamedTuple):
    """What a file is written with."""

    coarseness: int
    frames: int
    size: Size

    def losses(self, whole: "Cut") -> list[str]:
        told = {
            "coarseness": "fewer colour tones",
            "frames": f"{self.frames:,} of {whole.frames:,} frames",
            "size": f"{self.size.width}x{self.size.height} pixels",
        }
        return [text for name, text in told.items() if getattr(self, name) != getattr(whole, name)]


def ladder(whole: Cut, levers: Collection[Lever], fluid: int, needed: int) -> list[Cut]:
    """Ever smaller cuts: edge tones, frames down to `fluid`, pixels, frames down to `needed`."""
    cuts = [whole]

    def thin(fewest: int) -> None:
        while "frames" in levers and cuts[-1].frames > fewest:
            cuts.append(cuts[-1]._replace(frames=max(fewest, int(cuts[-1].frames * 0.8))))

    def shrink(*shares: float) -> None:
        for size in map(whole.size.shrunk, shares if "pixels" in levers else ()):
            if min(size.width, size.height) >= SMALLEST:
                cuts.append(cuts[-1]._replace(size=size))

    cuts += [whole._replace(coarseness=level) for level in (1, 2) if "colours" in levers]
    thin(max(fluid, needed))
    shrink(0.9, 0.8, 0.7, 0.6, 0.5)
    thin(needed)
    shrink(0.4, 0.3)
    return cuts


def meet(budget: int, cuts: list[Cut], write: Callable[[Cut], int], name: str) -> Cut:
    """Leave the file written with the best cut that fits. `write` returns its bytes."""
    write = lru_cache(1)(write)  # the cut that was written last is in the file already
    if write(cuts[0]) <= budget:
        return cuts[0]
    if (least := write(cuts[-1])) > budget:
        raise over_budget(name, budget, least)
    best = cuts[bisect_left(cuts, True, 1, len(cuts) - 1, key=lambda cut: write(cut) <= budget)]
    write(best)
    return best


def over_budget(name: str, budget: int, enough: int) -> AnimateError:
    return AnimateError(
        f"{name} cannot be made as small as {spell_bytes(budget)}. "
        f"A size that can be met is --max-size {spell_bytes(enough)}."
    )
