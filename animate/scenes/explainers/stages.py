"""What the explainers share: stages, each with a caption and a few moves."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from animate.scenes.base import Reading, Scene
from animate.scenes.beats import Beat, Moment, reading_time

_LEAST_REST = 1.2  # seconds for which a stage's last frame is held


class Move(NamedTuple):
    seconds: float
    pause: float = 0  # after it, while nothing moves


@dataclass(frozen=True)
class Stage:
    name: str
    caption: str
    moves: tuple[Move, ...] = ()
    step: int = 0  # the iteration whose network it shows

    def beats(self, number: int) -> list[Beat]:
        """Its moves share its progress equally. Then it rests until its caption has been read."""
        beats, count = [], len(self.moves)
        for done, move in enumerate(self.moves):
            moment = Moment(self.step, number, (done + 1) / count)
            beats.append(Beat(moment, move.seconds, partial(_progress, done, count), self.caption))
            if move.pause and done + 1 < count:
                beats.append(Beat(moment, move.pause, caption=self.caption))
        unread = reading_time(self.caption) - sum(beat.seconds for beat in beats)
        rest = max(unread, self.moves[-1].pause if self.moves else 0, _LEAST_REST)
        return [*beats, Beat(Moment(self.step, number), rest, caption=self.caption)]


def _progress(done: int, count: int, share: float) -> float:
    return (done + share) / count


class Explainer(Scene):
    follows_training = False
    staged = True
    stages: list[Stage]

    def beats(self, tick: float) -> list[Beat]:
        return [beat for number, stage in enumerate(self.stages) for beat in stage.beats(number)]

    def readings(self, moment: Moment) -> list[Reading]:
        return [
            Reading(self.look.say("explainers.stage"), f"{moment.stage + 1} / {len(self.stages)}")
        ]

    def moves_made(self, moment: Moment) -> float:
        """Such as 2.5, halfway through the scene's third move."""
        earlier = sum(len(stage.moves) for stage in self.stages[: moment.stage])
        return earlier + self.moves_in_stage(moment)

    def moves_in_stage(self, moment: Moment) -> float:
        return round(moment.progress * len(self.stages[moment.stage].moves), 9)
