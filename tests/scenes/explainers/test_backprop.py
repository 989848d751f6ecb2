"""Every number is the network's own, and every line of arithmetic checks by hand."""

import math
import re
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest

import animate
from animate.marks.kinds import Text, Unit, Weight
from animate.model.activations import FUNCTIONS
from animate.model.history import flatten
from animate.scenes.explainers.notation import function_symbol

NUMBER = re.compile(r"−?\d[\d,]*\.?\d*(?:e−?\d+)?")


def plain(text):
    return text.replace("−", "-").replace(",", "")


def agrees(text, value, slack=0):
    """Whether the last number in a text is the value, to the digits that it has."""
    shown = Decimal(plain(NUMBER.findall(text)[-1]))
    half = 0.5 * 10.0 ** shown.as_tuple().exponent
    return abs(float(shown) - value) <= half * (1 + 1e-9) + slack


class Truth:
    """The followed point, worked out again from the Run."""

    def __init__(self, run, example, parameters=None):
        self.run, self.example = run, example
        self.parameters = flatten(run.state(example.iteration).trained.layers)
        if parameters is not None:
            self.parameters = parameters
        self.network = run.history.architecture.network(self.parameters)
        self.x = run.scaling.x(run.data.x[[example.row]])
        self.y = run.scaling.y(run.y[[example.row]])
        forward = self.network.forward(self.x)
        slope = run.task.slope(forward.prediction, self.y)
        self.trace, self.gradients = self.network.backward(forward, slope)
        self.loss = run.task.loss(forward.prediction, self.y)

    def stepped(self, rate):
        return Truth(self.run, self.example, self.parameters - rate * flatten(self.gradients))

    def value(self, unit):
        if unit.layer < len(self.network.layers):
            return self.trace.inputs[unit.layer][0, unit.number]
        read = self.run.task.read(self.trace.prediction)[0]
        if self.run.classes is None:
            return read
        return read[1 if len(self.run.classes) == 2 else unit.number]

    def number(self, role, key):
        """None for a number that only its equation can vouch for."""
        if isinstance(key, Weight):
            layer, at = key.source.layer, (key.source.number, key.target.number)
            source = self.gradients if role == "gradient" else self.network.layers
            return source[layer].weights[at]
        if role == "value":
            return self.value(key)
        if role == "loss":
            return self.loss
        if role == "target":
            return self.y[0] if self.run.task.outputs == 1 else 1
        if role in ("sum", "blame", "bias", "slope", "derivative"):
            depth, n = key.layer - 1, key.number
            layer, z = self.network.layers[depth], self.trace.sums[depth][0, n]
            if role == "slope":
                f, h = FUNCTIONS[layer.activation].value, 1e-7
                return (f(z + h) - f(z - h)) / (2 * h)
            if role == "derivative":
                return self.trace.blames[depth + 1][0] @ self.network.layers[depth + 1].weights[n]
            return {"sum": z, "blame": self.trace.blames[depth][0, n], "bias": layer.biases[n]}[
                role
            ]
        return None

    def numerical(self, role, key):
        """The loss's slope by a weight, or by a bias, which is also that by its unit's sum."""
        losses = []
        for change in (1e-6, -1e-6):
            network = self.run.history.architecture.network(self.parameters.copy())
            if role == "gradient":
                source, target = key
                network.layers[source.layer].weights[source.number, target.number] += change
            else:
                network.layers[key.layer - 1].biases[key.number] += change
            losses.append(self.run.task.loss(network.forward(self.x).prediction, self.y))
        return (losses[0] - losses[1]) / 2e-6


def equations(marks):
    """Each equation's row of numbers and signs, as (left side, result)."""
    row = [mark for mark in marks if mark.role == "sign" or mark.role.startswith("written")]
    texts, found, left = iter(sorted(row, key=lambda mark: (mark.y, mark.x))), [], []
    for mark in texts:
        if mark.text == "=":
            found.append((left, next(texts)))
            left = []
        else:
            left.append(mark)
    assert not left
    return found


def by_hand(left):
    text = plain(" ".join(mark.text for mark in left))
    for sign, python in (("×", "*"), ("÷", "/"), ("²", "**2")):
        text = text.replace(sign, python)
    known = {function_symbol(name): name for name in FUNCTIONS}
    names = {symbol: FUNCTIONS[name].value for symbol, name in known.items()}
    return float(eval(text, {"exp": math.exp, "ln": math.log, "cos": math.cos, **names}))


def test_every_number_is_the_networks_own(run, stages):
    seen = stages(run, "backprop")
    before = Truth(run, seen.made.example)
    (rate,) = seen.marks("step", "written rate")
    after, checked = before.stepped(float(plain(rate.text))), set()
    for frames in seen.ranges:
        for mark in seen.marks(frames[-1]):
            role = mark.role.removeprefix("written ")
            truth, kind = (after, role[4:]) if role.startswith("new ") else (before, role)
            if not isinstance(mark, Text) or role in ("symbol", "earlier loss"):
                continue
            if (value := truth.number(kind, mark.key)) is not None:
                assert agrees(mark.text, value, 1e-8 * (kind == "slope")), (mark, value)
                checked.add(role)
            if kind in ("gradient", "blame"):
                assert agrees(mark.text, before.numerical(kind, mark.key), 1e-8), mark
    assert {"value", "weight", "bias", "target", "loss", "blame", "gradient"} <= checked
    assert {"new weight", "new bias", "new value", "new loss"} <= checked


def test_the_arithmetic_checks_by_hand(run, stages):
    seen, count = stages(run, "backprop"), 0
    for frames in seen.ranges:
        for left, result in equations(seen.marks(frames[-1])):
            assert agrees(result.text, by_hand(left)), [m.text for m in (*left, result)]
            count += 1
    assert count >= 6


def test_the_trial_step_lowers_the_loss_and_is_not_passed_off_as_training(run, stages):
    seen = stages(run, "backprop")
    (was,), (now,) = seen.marks("loss", "loss"), seen.marks("again", "new loss")
    assert float(plain(now.text)) < float(plain(was.text))
    assert f"trial step took this point's loss from {was.text} to {now.text}." in seen.caption(
        "again"
    )
    assert f"from {was.text} to {now.text}" in seen.made.alt
    assert seen.marks("again", "earlier loss")[0].text == f"was {was.text}"
    assert {mark.key for at in seen.ranges for mark in seen.marks(at[-1], "reading")} == {"stage"}
    iteration = seen.made.example.iteration
    assert (f"iteration {iteration:,}." in seen.caption("point")) == (iteration > 0)
    assert ("untrained" in seen.caption("point")) == (iteration == 0 and not run.about.model)
    # What the old weights gave is gone once they have moved.
    assert {mark.key.layer for mark in seen.marks("step", "value")} == {0}
    assert not seen.marks("step", "loss")


def test_the_chain_rule_is_a_chain_that_ends_at_its_weight(run, stages):
    seen = stages(run, "backprop")
    symbols = [m for m in seen.marks("chain", "symbol") if m.text.startswith("∂")]
    *factors, result = (m.text.split("/") for m in sorted(symbols, key=lambda m: (m.y, m.x)))
    assert [top for top, _ in factors[1:]] == [bottom for _, bottom in factors[:-1]]
    assert [factors[0][0], factors[-1][1]] == result and result[0] == "∂L"
    assert result[1][1:] in seen.caption("chain")
    (gradient,) = seen.marks("chain", "written gradient")
    assert gradient.key.source.layer == 0 and gradient.text != "0"


def test_a_number_stands_at_its_own_node_or_on_its_own_line(run, stages):
    seen = stages(run, "backprop")
    nodes = {mark.key: mark.points for mark in seen.marks("point", "node")}
    edges = {mark.key: mark.points for mark in seen.marks("point", "edge")}
    for weight, (start, end) in edges.items():
        for unit, place in zip(weight, (start, end)):
            assert (nodes[unit].min(axis=0) - 1e-6 <= place).all()
            assert (place <= nodes[unit].max(axis=0) + 1e-6).all()
    for mark in seen.marks("chain", "value"):
        low, high = nodes[mark.key].min(axis=0), nodes[mark.key].max(axis=0)
        assert low[0] < mark.x < high[0] and low[1] < mark.y < high[1]
    for mark in seen.marks("point", "weight"):
        (x0, y0), (x1, y1) = edges[mark.key]
        away = (x1 - x0) * (mark.y - y0) - (y1 - y0) * (mark.x - x0)
        assert x0 < mark.x < x1 and abs(away) / math.hypot(x1 - x0, y1 - y0) < 12


def test_values_go_right_and_derivatives_left_each_in_its_own_ink(runs, stages):
    seen = stages(runs("deep"), "backprop")
    theme = seen.made.theme
    for name in ("sum", "bend", "layer", "last", "output"):
        arrows = seen.marks(name, "forward")
        assert arrows and not seen.marks(name, "backward")
        assert all(m.points[0, 0] < m.points[1, 0] and m.stroke == theme.fit for m in arrows)
    for name in ("error", "back", "gather", "slope", "chain"):
        arrows = seen.marks(name, "backward")
        assert arrows and not seen.marks(name, "forward")
        assert all(m.points[0, 0] > m.points[1, 0] and m.stroke == theme.accent(0) for m in arrows)
    assert {mark.colour for mark in seen.marks("chain", "value")} == {theme.fit}
    assert {mark.colour for mark in seen.marks("chain", "blame")} == {theme.accent(0)}


def test_nothing_is_written_before_it_is_worked_out(runs, stages):
    seen = stages(runs("classic"), "backprop")
    layers = {name: {mark.key.layer for mark in seen.marks(name, "value")} for name in seen.names}
    assert (layers["point"], layers["layer"], layers["output"]) == ({0}, {0, 1}, {0, 1, 2})
    assert len(seen.marks("bend", "value")) == 2 and len(seen.marks("layer", "value")) == 4
    assert not seen.marks("output", "loss") and not seen.marks("loss", "blame")
    assert not seen.marks("layer", "prediction") and not seen.marks("back", "gradient")


def test_a_wide_layer_is_three_units_and_the_sum_of_the_rest(runs, stages):
    seen = stages(runs("wide"), "backprop")
    truth = Truth(runs("wide"), seen.made.example)
    followed = [mark.key.number for mark in seen.marks("output", "value") if mark.key.layer == 1]
    terms = truth.trace.outputs[0][0] * truth.network.layers[1].weights[:, 0]
    (rest,) = seen.marks("output", "written rest")
    assert len(followed) == 3 and agrees(rest.text, np.delete(terms, followed).sum())
    assert "497 more" in [getattr(mark, "text", "") for mark in seen.marks("point")]


@pytest.mark.parametrize("name", ["classic", "millions", "log", "logistic"])
def test_the_side_picture_shows_the_point_and_the_curve_before_and_after(runs, stages, name):
    run = runs(name)
    seen = stages(run, "backprop")
    before = Truth(run, seen.made.example)
    after = before.stepped(seen.made.example.rate)
    output = Unit(len(before.network.layers), 0)
    for stage, truth in (("loss", before), ("again", after)):
        for role, y in (("target point", truth.y[0]), ("prediction", truth.value(output))):
            found = seen.values(seen.marks(stage, role)[0].points[0])
            assert found == pytest.approx([truth.x[0, 0], y])
        x, y = seen.values(seen.marks(stage, "fit")[0].points)
        read = run.task.read(truth.network.forward(x[:, None]).prediction)
        assert y == pytest.approx(read[:, 1] if run.classes else read)


def test_the_number_line_has_the_probability_of_the_points_own_class(runs, stages):
    run = runs("ten classes")
    seen = stages(run, "backprop")
    example = seen.made.example
    chance = run.predict(run.x[[example.row]], example.iteration)[0, int(run.y[example.row])]
    (target,), (earlier,), (now,) = (
        seen.marks("again", role)[0].points[:, 0]
        for role in ("target point", "earlier", "prediction")
    )
    later = math.exp(-Truth(run, example).stepped(example.rate).loss)
    assert (target - now) / (target - earlier) == pytest.approx((1 - later) / (1 - chance))
    assert f"“{run.classes[int(run.y[example.row])]}”" in seen.caption("output")


def test_rescaling_starts_from_the_rows_own_values(runs, stages):
    run = runs("millions")
    seen = stages(run, "backprop")
    x, y = sorted(seen.marks("point", "written raw"), key=lambda mark: (mark.y, mark.x))
    row = seen.made.example.row
    assert agrees(x.text, run.x[row]) and agrees(y.text, run.y[row])


def test_there_is_time_to_read_each_line_aloud(runs, stages):
    seen = stages(runs("classic"), "backprop")
    for name, frames in zip(seen.names, seen.ranges):
        numbers = sum(len(left) // 2 + 2 for left, _ in equations(seen.marks(name)))
        words = len(seen.caption(name).split())
        assert sum(seen.clip.durations[at] for at in frames) > max(0.6 * numbers, 0.25 * words)


def test_a_start_that_sends_no_error_back_is_passed_over(runs, stages):
    run = runs("classic")
    parameters = run.history.parameters.copy()
    run.history.architecture.network(parameters[0]).layers[-1].weights[:] = 0
    seen = stages(replace(run, history=replace(run.history, parameters=parameters)), "backprop")
    assert seen.made.example.iteration > 0
    assert seen.marks("chain", "written gradient")[0].text != "0"


def test_limits_that_rescaling_cannot_tell_apart(stages):
    run = animate.train(function="exp(x*30)", iterations=1)
    y = stages(run, "backprop", ylim=(-1, 1)).plot.y
    assert y.low < y.high


def test_the_list_of_many_inputs_is_the_points_own_row(runs, stages):
    run = runs("ten classes")
    seen = stages(run, "backprop")
    listed = seen.marks("point", "raw")
    assert {mark.key for mark in listed} == {mark.key for mark in seen.marks("point", "value")}
    assert all(agrees(each.text, run.x[seen.made.example.row, each.key.number]) for each in listed)


def test_the_numbers_of_a_sum_come_one_at_a_time_and_the_result_last(runs, stages):
    seen = stages(runs("classic"), "backprop")
    counts = []
    for position in seen.positions("output")[15:]:
        written = [mark for mark in seen.marks(position) if mark.role.startswith("written")]
        counts.append(len(written))
    assert counts == sorted(counts) and set(counts) >= set(range(1, 10))
    assert written[-1].key == Unit(2, 0) and written[-1].role == "written value"


def test_skipped_layers_are_crossed_by_arrows_and_named_in_no_equation(runs, stages):
    seen = stages(runs("deepest"), "backprop")
    assert len(seen.marks("onward", "forward")) == len(seen.marks("backward", "backward")) == 8
    drawn = {mark.key for mark in seen.marks("point", "node")}
    for name in seen.names:
        keys = [mark.key for mark in seen.marks(name) if mark.role.startswith("written")]
        assert {key for key in keys if isinstance(key, Unit)} <= drawn
    assert seen.marks("chain", "gradient")  # on its line


def test_a_derivative_on_a_line_has_a_rim_and_the_authors_colour(runs, stages):
    seen = stages(runs("classic"), "backprop", theme="print", color={"derivative": "#aa0000"})
    rims, numbers = seen.marks("gradients", "gradient rim"), seen.marks("gradients", "gradient")
    assert len(rims) == len(numbers) == 6 and not seen.marks("step", "gradient rim")
    assert {mark.stroke for mark in rims} == {mark.colour for mark in numbers} == {"#aa0000"}
