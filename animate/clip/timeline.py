"""A list of beats as a function of time, and the frames that sample it."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from animate.scenes.base import sparse
from animate.scenes.beats import Beat, Moment

SMOOTH_FPS = 25  # of an eased move, at least; a GIF's delays can hold it exactly


class Frame(NamedTuple):
    moment: Moment
    seconds: float
    caption: str


class Timeline:
    def __init__(self, beats: Sequence[Beat], fps: float) -> None:
        self._beats = beats
        self._lengths = [beat.seconds for beat in beats]
        self._ends = list(accumulate(self._lengths))
        self.frames: list[Frame] = []
        for beat, length, end in zip(beats, self._lengths, self._ends):
            count = max(1, round(length * max(fps, SMOOTH_FPS))) if beat.ease else 1
            for left in reversed(range(count)):
                moment = self.at(end - left * length / count)
                self.frames.append(Frame(moment, length / count, beat.caption))

    def at(self, seconds: float) -> Moment:
        """The moment that has been reached after this time."""
        number = min(bisect_left(self._ends, seconds), len(self._beats) - 1)
        beat = self._beats[number]
        if beat.ease is None:
            return beat.moment
        left = max(0, self._ends[number] - seconds) / self._lengths[number]
        return beat.moment._replace(progress=beat.ease(1 - left))

    def stages(self) -> list[range]:
        """The frames of each stage."""
        numbers = range(len(self.frames))
        groups = (list(each) for _, each in groupby(numbers, lambda n: self.frames[n].moment.stage))
        return [range(group[0], group[-1] + 1) for group in groups]


def thinned(frames: Sequence[Frame], most: int) -> list[int]:
    """The positions of up to `most` frames, taken in order of how much each would be missed."""
    count = len(frames)
    if count <= most:
        return list(range(count))
    usual = sorted(frame.seconds for frame in frames)[count // 2]
    captioned = [
        at
        for at, (frame, following) in enumerate(pairwise(frames))
        if frame.caption not in ("", following.caption)
    ]
    held = [at for at, frame in enumerate(frames) if frame.seconds > 4 * usual]
    kept = {0, count - 1}
    for wanted in (captioned, held, range(count)):
        others = [at for at in wanted if at not in kept]
        # Two more are spaced out than there is room for, so that none lands beside an end.
        picks = sparse(len(others) + 2, most - len(kept) + 2)[1:-1] - 1
        kept.update(others[at] for at in picks)
    return sorted(kept)
