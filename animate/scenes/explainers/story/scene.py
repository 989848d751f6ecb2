"""A minute that stands alone: the data, one neuron, many, their sum, the error, the learning."""

from animate.errors import AnimateError
from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.model.run import Run
from animate.recording.schedule import by_change
from animate.scenes.base import WHOLE, Panel, Placed, Reading, sparse
from animate.scenes.beats import Beat, Moment, smooth
from animate.scenes.counter import counter
from animate.scenes.curves import fit as curves
from animate.scenes.explainers.shots import all_faded, appearing
from animate.scenes.explainers.stages import Explainer, Move, Stage
from animate.scenes.explainers.story.board_view import BoardView
from animate.scenes.explainers.story.captions import Captions
from animate.scenes.explainers.story.curve_view import CurveView
from animate.scenes.explainers.story.opening import Opening, View
from animate.scenes.explainers.story.tiles import Neurons, first_neuron
from animate.scenes.facts import is_curve
from animate.scenes.planes import fit as planes
from animate.scenes.planes.hidden import Hidden
from animate.scenes.planes.subject import Subject
from animate.style.look import Look

_LEARNING = 12  # seconds, if there are frames enough
_MOST_FRAMES = 120
_TRAIL = 4  # earlier predictions that stay while it learns
_SLOWEST = 0.25  # seconds for one iteration's frame


class Story(Explainer):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        if not len(run.y):
            raise AnimateError(
                "The story scene starts from data, and this run has none. Use --scene fit."
            )
        if len(run.shown) == 1:
            raise AnimateError(
                "The story scene shows learning, and this run has only one state. "
                "Record some steps of training, or use --scene fit."
            )
        self._fit = curves.Fit(run, look) if is_curve(run) else planes.Fit(run, look)
        self._subject = Subject(run, look)
        self._hidden = None if run.state().hidden is None else Hidden(run, "story")
        captions, (first, last) = Captions(run, look, self._hidden), run.shown[[0, -1]].tolist()

        self.stages = [Stage("data", captions.data(), (), first)]
        if self._hidden:
            self.stages += [
                Stage("one", captions.neuron(), (Move(1.2, 2), Move(1.4, 4)), first),
                Stage("many", captions.neurons(), (Move(1.4), Move(1.6, 4)), first),
                Stage("sum", captions.sum(), (Move(0.8, 2), Move(4, 3)), first),
            ]
        else:
            self.stages.append(Stage("guess", captions.sum(), (Move(0.8), Move(0.6, 5)), first))
        self.stages += [
            Stage("error", captions.error(), (Move(1, 6),), first),
            Stage("learning", captions.learning(), (), last),
            Stage("result", captions.result(), (Move(0.6, 5),), last),
        ]
        self._steps = run.shown[sparse(len(run.shown), _MOST_FRAMES)].tolist()
        self.title = captions.title
        self.alt = look.sentences(
            captions.data(), look.say("story.alt" if self._hidden else "story.alt.model")
        )

    def beats(self, tick: float) -> list[Beat]:
        beats = []
        for number, stage in enumerate(self.stages):
            if stage.name != "learning":
                beats += stage.beats(number)
                continue
            steps = self._steps
            seconds = [min(_LEARNING / len(steps), _SLOWEST)] * len(steps)
            seconds[0] += 2.5  # to read the caption first
            seconds[-1] += 2
            beats += [
                Beat(Moment(step, number), each, caption=stage.caption)
                for step, each in zip(steps, seconds)
            ]
        return beats

    def readings(self, moment: Moment) -> list[Reading]:
        """Until the sum is whole, the picture is not of any iteration."""
        if self.stages[moment.stage].name in ("error", "learning", "result"):
            return counter(self.run, self.look, moment.step)
        return []

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        run, first = self.run, self.stages[0].step
        name = self.look.say("network" if self._hidden else "model")
        whole = view = self._view(box, [name], modelled=not self._hidden)
        opening = None
        if self._hidden:
            side, rest = box.columns(0.35, 40) if box.wide else box.rows(0.37, 26)
            view = self._view(rest, [name, self.look.say("story.neuron")], modelled=True)
            neurons = Neurons(self._subject, self._hidden, self._fit.limits, side)
            alone = first_neuron(self._subject, self._hidden, run.state(first))
            opening = Opening(run, whole, view, neurons, alone, name)

        traits = (self.trait(Moment(step)) for step in self._steps)
        trail = [self._steps[at] for at in by_change(traits, self._steps, _TRAIL + 1)[:-1]]

        def state(step: int, errors: float, earlier: float = 0) -> list[Mark]:
            """A real state, with its errors and the earlier predictions at these strengths."""
            under = view.earlier([each for each in trail if each < step], step) if earlier else []
            outputs = view.outputs(run.state(step))
            marks = view.show(outputs, step, name, errors, all_faded(under, earlier))
            return marks + opening.beside(run.state(step)) if opening else marks

        def at(moment: Moment) -> list[Mark]:
            stage, moves = self.stages[moment.stage].name, self.moves_in_stage(moment)
            if stage == "data":
                return list(whole.data().values())
            if opening and stage == "one":
                return opening.one(moves)
            if opening and stage == "many":
                return opening.many(moves)
            if opening and stage == "sum":
                return opening.sum(moves)
            if stage == "guess" and moves <= 1:
                return view.opening(first, smooth(moves))
            if stage == "guess":
                return appearing(view.opening(first, 1), state(first, 0), smooth(moves - 1))
            if stage == "error":
                return state(first, errors=smooth(moves))
            if stage == "learning":
                return state(moment.step, errors=1, earlier=1)
            # The result is left bare, but the points that are still wrong keep their rings.
            fading = 1 - smooth(moves)
            return state(moment.step, errors=1 if run.classes else fading, earlier=fading)

        return Placed([], at, {"fit": view.plot})

    def _view(self, box: Box, names: list[str], modelled: bool) -> View:
        if isinstance(self._fit, curves.Fit):
            return CurveView(self._fit, box, names if modelled else [])
        return BoardView(self._fit, box, modelled)
