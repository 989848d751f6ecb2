"""What the neuron scene calls things, and what its captions say of this unit."""

from animate.model.run import Run
from animate.scenes.explainers.neuron.unit import OneUnit
from animate.scenes.explainers.notation import function_symbol, subscript
from animate.scenes.planes.inks import Inks
from animate.style.look import Look


class Names:
    def __init__(self, run: Run, look: Look, unit: OneUnit) -> None:
        self._run, self._look, self._unit = run, look, unit
        say = look.say
        self.knobs = {name: say(f"neuron.knob.{name[0]}", symbol=name) for name in unit.trained}
        inputs, self.notes = self._inputs()
        output = say("neuron.output")
        if unit.predicts:
            output = "p" if run.classes else "y"
        self.symbols = [output, *inputs]  # in the formula
        if unit.level is not None:
            self.notes.append(say("neuron.level.bias" if unit.count == 1 else "neuron.level"))
        if unit.outgoing > 1:
            self.notes.append(say("neuron.outgoing", count=unit.outgoing))
        self.axes = "u" if unit.mixed else run.data.inputs[0].name, self._output()

    def _inputs(self) -> tuple[list[str], list[str]]:
        """A letter for each input, and what it stands for where that needs saying."""
        look, unit, variables = self._look, self._unit, self._run.data.inputs
        if unit.mixed:
            return ["u"], [look.say("neuron.mix", count=len(variables))]
        letter = "u" if unit.pivoted else "x"
        symbols, notes = [], []
        for at, (variable, label) in enumerate(zip(variables, (look.xlabel, look.ylabel))):
            name, said = label or look.called(variable.name), []
            symbol = letter
            if len(variables) == 2:  # the map's axes are x₁ and x₂
                symbol, axis = letter + subscript(at + 1), "x" + subscript(at + 1)
                said = [] if name in ("", f"x{at + 1}", axis) else [f"{axis} = {name}"]
                name = axis
            if letter == "u":
                said.append(self._measured(symbol, name, at))
            elif name not in ("", symbol):
                said.append(f"{symbol} = {name}")
            symbols.append(symbol)
            if said:
                notes.append(look.say("explainers.and").join(said))
        return symbols, notes

    def _measured(self, symbol: str, name: str, at: int) -> str:
        """How u comes from an input, such as "u = speed − 15"."""
        variable, (pivot, text) = self._run.data.inputs[at], self._unit.pivots[at]
        if variable.dates:
            return self._look.say("neuron.days", symbol=symbol, date=text)
        if variable.scale == "log":
            return (
                f"{symbol} = log₁₀({name})" if pivot == 1 else f"{symbol} = log₁₀({name} / {text})"
            )
        if pivot:
            return f"{symbol} = {name} {'−' if pivot > 0 else '+'} {text.lstrip('−')}"
        return f"{symbol} = {name}"

    def _output(self) -> str:
        run, unit, say = self._run, self._unit, self._look.say
        if unit.hidden > 1 or (run.classes is None and not unit.predicts):
            return say("neuron.passed")
        if run.classes is None:
            return run.data.output.name
        name = Inks(run, self._look).names[1 if run.task.outputs == 1 else unit.target]
        return say("explainers.chance" if unit.predicts else "neuron.score", name=name)

    def caption(self, stage: str) -> str:
        unit = self._unit
        shape = "curve" if len(unit.axes) == 1 else "plane"
        if unit.activation == "linear" and stage != "turn":
            shape = "line" if len(unit.axes) == 1 else "flat"
        if stage == "opening" and unit.activation == "linear":
            shape = "line"
        return self._look.say(f"neuron.{stage}.{shape}", f=function_symbol(unit.activation))

    def result(self) -> str:
        unit, say = self._unit, self._look.say
        first = say("neuron.trained" if unit.iteration else "neuron.untrained")
        if len(self._run.shown) == 1:  # a model that was recorded as it stood
            first = say("neuron.own")
        if unit.hidden > 1:
            return self._look.sentences(first, say("neuron.deep"))
        if unit.count == 1:
            return self._look.sentences(
                first, say("neuron.alone" if unit.predicts else "neuron.only")
            )
        if unit.hidden == 0:
            return self._look.sentences(first, say("neuron.classes"))
        return self._look.sentences(first, say("neuron.sum", count=unit.count))
