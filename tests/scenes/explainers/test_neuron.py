"""The curve is the formula's, and the formula ends as the trained unit."""

import re

import numpy as np
import pytest
from seen import number

from animate.marks.kinds import Unit, Weight
from animate.model.activations import FUNCTIONS

CURVES = ["classic", "line", "one unit", "deep", "millions", "dates", "log", "recorded", "logistic"]


def formula(seen, position):
    """Each knob's number, and half of its last digit."""
    found = {}
    for mark in seen.marks(position):
        if mark.role.startswith("formula "):
            text = mark.text.strip("()")
            digits, _, power = text.replace("−", "-").partition("e")
            half = 0.5 * 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))
            found[mark.role.split()[1]] = number(text), half
    return found


def pivoted(seen, x, at=0):
    """The formula's input, by the notes that say what its letter stands for."""
    notes = " ".join(mark.text for mark in seen.marks(0, "note"))
    if date := re.search(r"days since (\S+)", notes):
        return x - np.datetime64(date[1]).astype("datetime64[D]").astype(float)
    if divisor := re.search(r"log₁₀\(x(?: / (\S+))?\)", notes):
        return np.log10(x / number(divisor[1] or "1"))
    shift = re.search(rf"u{'₁₂'[at]}? = [^=]*? ([−+]) ([\d.,e−]+)", notes)
    return x + (-1 if shift[1] == "−" else 1) * number(shift[2]) if shift else x


def knobs_at(seen, position):
    return seen.made.knobs(seen.clip.frames[position].moment)


def test_the_formulas_numbers_follow_the_knobs(run, stages):
    seen = stages(run, "neuron")
    for position in range(0, len(seen.clip), 37):
        written = formula(seen, position)
        for name, value in knobs_at(seen, position).items():
            assert written[name][0] == pytest.approx(value, abs=1.001 * written[name][1])


@pytest.mark.parametrize("name", CURVES)
def test_the_curve_is_what_the_formula_says(runs, stages, name):
    run = runs(name)
    seen = stages(run, "neuron")
    f = FUNCTIONS["sigmoid" if name == "logistic" else run.history.architecture.activations[0]]
    for position in range(0, len(seen.clip), 29):
        knobs = knobs_at(seen, position)
        c, slack = formula(seen, position).get("c", (0, 0))
        x, y = seen.values(seen.marks(position, "neuron")[0].points)
        expected = knobs.get("v", 1) * f.value(knobs["w"] * pivoted(seen, x) + knobs["b"]) + c
        assert y == pytest.approx(expected, rel=1e-6, abs=slack + 1e-9)


@pytest.mark.parametrize("name", [*CURVES, "moons", "three classes", "surface", "softmax"])
def test_it_ends_as_a_unit_of_the_trained_network(runs, stages, name):
    run = runs(name)
    seen = stages(run, "neuron")
    knobs, unit = knobs_at(seen, -1), seen.marks("result", "formula b")[0].key
    state = run.state()
    sums = state.trained.forward(run.scaling.x(run.data.x)).sums[0][:, unit.number]
    if run.about.hidden == () and not run.classes:
        sums = run.predict(run.x)
    weights = [value for key, value in knobs.items() if key[0] == "w"]
    shown = sum(w * pivoted(seen, run.data.x[:, at], at) for at, w in enumerate(weights))
    assert unit.layer == 1 and shown + knobs["b"] == pytest.approx(sums, abs=1e-7)
    if run.about.hidden:
        onward = run.layers()[1][0][unit.number]
        assert knobs["v"] == onward[np.abs(onward).argmax()]


def test_one_knob_turns_at_a_time_and_no_frame_is_a_cut(run, stages):
    seen = stages(run, "neuron")
    moved = {"weight": "w", "turn": "w", "bias": "b", "scale": "v", "opening": ""}
    every = [knobs_at(seen, position) for position in range(len(seen.clip))]
    for name, frames in zip(seen.names[:-1], seen.ranges):
        changed = {
            key[0] for at in frames for key in every[0] if every[at][key] != every[frames[0]][key]
        }
        assert changed == set(moved[name])
    for key in every[0]:
        values = np.array([knobs[key] for knobs in every])
        assert np.abs(np.diff(values)).max() < 0.05 * np.ptp(values)
    assert ("scale" in seen.names) == bool(run.about.hidden)


def test_the_curve_steepens_slides_and_flips(runs, stages):
    seen = stages(runs("classic"), "neuron")

    def course(name):
        curves = [
            seen.values(seen.marks(at, "neuron")[0].points) for at in seen.positions(name)[::8]
        ]
        slopes = np.array([np.diff(y) / np.diff(x) for x, y in curves])
        at = np.abs(slopes).argmax(axis=1)
        return slopes[np.arange(len(at)), at], curves[0][0][at]

    slopes, places = course("weight")
    assert np.abs(slopes).max() > 2.5 * np.abs(slopes).min() and np.ptp(places) < 0.1
    slopes, places = course("bias")
    assert np.ptp(slopes) < 0.01 and np.ptp(places) > 2
    slopes, places = course("scale")
    assert slopes.min() < 0 < slopes.max() and np.ptp(places) < 0.1


def test_each_ghost_is_labelled_with_its_own_value(runs, stages):
    seen = stages(runs("classic"), "neuron")
    for name in ("weight", "bias", "scale"):
        ghosts = seen.marks(name, "earlier neuron")
        labels = {mark.text: mark for mark in seen.marks(name, "label")}
        assert len(ghosts) >= 2 and set(labels) == {ghost.key for ghost in ghosts}
        for ghost in ghosts:
            knob, value = ghost.key.split(" = ")
            knobs = {k: v for k, (v, _) in formula(seen, name).items()} | {knob: number(value)}
            x, y = seen.values(ghost.points)
            expected = knobs["v"] / (1 + np.exp(-knobs["w"] * x - knobs["b"])) + knobs["c"]
            assert y == pytest.approx(expected, abs=0.03)
            label = labels[ghost.key]
            assert np.hypot(*(ghost.points - (label.x, label.y)).T).min() < 1


def test_the_handles_follow_the_knobs(runs, stages):
    seen = stages(runs("classic"), "neuron")
    positions = range(0, len(seen.clip), 11)
    for knob in "wbv":
        x = [m.points[0, 0] for at in positions for m in seen.marks(at, "handle") if m.key == knob]
        assert np.corrcoef(x, [knobs_at(seen, at)[knob] for at in positions])[0, 1] > 0.9999


def test_the_last_stage_adds_the_other_units(runs, stages):
    run = runs("two units")
    seen = stages(run, "neuron")
    x, y = seen.values(seen.marks("result", "fit")[0].points)
    assert y == pytest.approx(run.predict(x)) and not seen.marks("scale", "fit")
    assert "adds up 2 such" in seen.caption("result")
    x, y = seen.values(seen.marks("result", "points")[0].points)
    assert x == pytest.approx(run.x) and y == pytest.approx(run.y)  # and no held-out point


@pytest.mark.parametrize("name", ["one unit", "line"])
def test_a_lone_neuron_ends_as_the_whole_fit(runs, stages, name):
    seen = stages(runs(name), "neuron")
    x, y = seen.values(seen.marks("result", "neuron")[0].points)
    assert y == pytest.approx(runs(name).predict(x)) and "whole model" in seen.caption("result")


def test_on_a_plane_the_line_is_where_the_sum_is_zero_and_the_colour_is_the_class(runs, stages):
    run = runs("moons")
    seen = stages(run, "neuron")
    for position in range(0, len(seen.clip), 31):
        knobs = knobs_at(seen, position)
        for line in seen.marks(position, "neuron"):
            x1, x2 = seen.values(line.points)
            sums = knobs["w₁"] * pivoted(seen, x1) + knobs["w₂"] * pivoted(seen, x2, 1) + knobs["b"]
            assert sums == pytest.approx(0, abs=1e-6)
    assert seen.marks("result", "neuron")
    red, _, blue = bytes.fromhex(seen.marks("result", "band")[-1].fill[1:])
    assert (red > blue) == (knobs_at(seen, -1)["v"] > 0)  # the second class is orange
    x1, x2 = seen.values(seen.marks("result", "boundary")[0].points)
    assert run.predict(np.column_stack([x1, x2]))[:, 1] == pytest.approx(0.5, abs=0.03)


def test_with_many_inputs_each_point_rides_the_curve_at_its_units_own_output(runs, stages):
    run = runs("ten classes")
    seen = stages(run, "neuron")
    unit = seen.marks("result", "formula b")[0].key
    outputs = run.state().trained.forward(run.scaling.x(run.x)).outputs[0][:, unit.number]
    slack = 4.1 * (seen.plot.y.high - seen.plot.y.low) / seen.plot.area.height  # they are jittered
    dots = seen.marks("result", "point")
    assert len(dots) == 10
    for mark in dots:
        expected = knobs_at(seen, -1)["v"] * outputs[run.y == mark.key]
        assert seen.values(mark.points)[1] == pytest.approx(expected, abs=slack)


def test_a_run_that_blew_up_shows_its_start_and_says_so(runs, stages):
    seen = stages(runs("diverged"), "neuron")
    assert knobs_at(seen, -1)["w"] in runs("diverged").layers(0)[0][0]
    assert "started from" in seen.caption("result")


def test_each_arrow_is_keyed_by_its_own_weight(runs, stages):
    seen = stages(runs("moons"), "neuron")
    unit = seen.marks("result", "formula b")[0].key
    weights = {Weight(Unit(0, 0), unit), Weight(Unit(0, 1), unit), Weight(unit, Unit(2, 0))}
    assert {mark.key for mark in seen.marks("result", "arrow")} == {unit, *weights}


def test_the_first_frame_shows_the_whole_bend_and_the_scale_ends_flipped(runs, stages):
    for name in ("classic", "millions", "log"):
        seen = stages(runs(name), "neuron")
        _, y = seen.values(seen.marks(0, "neuron")[0].points)
        assert y[-1] - y[0] > 0.8 * knobs_at(seen, 0)["v"] > 0
        assert knobs_at(seen, seen.positions("scale")[-1])["v"] == -knobs_at(seen, 0)["v"]


def test_a_neuron_under_a_bent_output_is_not_passed_off_as_the_prediction(runs, stages):
    seen = stages(runs("recorded, bent output"), "neuron")
    assert "c" not in formula(seen, 0) and not seen.marks("result", "fit")
