"""The scenes that draw a curve's weights: centres and network."""

import numpy as np
import pytest
from seen import Seen

import animate
from animate.marks.kinds import Unit, Weight


@pytest.mark.parametrize("step", [0, 40])
def test_pins_stand_where_the_sigmoids_cross_a_half(step):
    run = animate.train(function="sin(x/10)", range=(100, 160), hidden=5, iterations=40)
    seen = Seen(run, "centres", step)
    heads = seen.all("bend")[1]
    (weights,), biases = run.layers(step)[0]
    units = [key.number for key in heads.key]
    x, height = seen.values(heads.points, "bends").T
    assert len(units) >= 4 and weights[units] * x + biases[units] == pytest.approx(0, abs=0.05)
    assert height == pytest.approx(np.minimum(np.abs(weights[units]), seen.plots["bends"].y.high))


@pytest.mark.parametrize("step", [1000, 3000])
def test_errors_are_data_less_fit_and_a_gap_holds_no_bend(classic, step):
    seen = Seen(classic, "centres", step)
    x, error = seen.values(seen.all("error")[1].points, "errors").T
    assert x == pytest.approx(np.sort(classic.x))
    assert error + classic.predict(x, step) == pytest.approx(classic.y[np.argsort(classic.x)])
    pins = seen.all("bend")[1].points[:, 0]
    assert seen.all("gap") and seen.one("outside").text.startswith(f"{20 - len(pins)} ")
    for gap in seen.all("gap"):
        assert not ((pins > gap.points[:, 0].min() + 1) & (pins < gap.points[:, 0].max() - 1)).any()


@pytest.mark.parametrize("step", [0, 60])
def test_edges_are_the_weights_and_discs_the_biases(step):
    run = animate.train(hidden="3,4", iterations=60, learning_rate=0.01, init="normal")
    seen = Seen(run, "network", step)
    nodes = {key: place for key, (_, place) in seen.by_key("node").items()}
    edges, discs = seen.by_key("weight"), seen.by_key("bias")
    inks = {
        sign: seen.one("legend sample", name).stroke
        for sign, name in ((1, "positive"), (-1, "negative"))
    }
    assert seen.one("fit").stroke not in inks.values() and len(edges) == 3 + 12 + 4

    biases, areas = [], []
    for depth, layer in enumerate(run.state(step).trained.layers):
        widths = []
        for (source, target), weight in np.ndenumerate(layer.weights):
            key = Weight(Unit(depth, source), Unit(depth + 1, target))
            mark, line = edges[key]
            assert line[[0, -1]] == pytest.approx(np.array([nodes[key.source], nodes[key.target]]))
            assert mark.stroke == inks[np.sign(weight)]
            widths.append(mark.width)
        assert grows(np.abs(layer.weights).ravel(), widths)
        for unit, bias in enumerate(layer.biases):
            mark, place = discs[Unit(depth + 1, unit)]
            assert (
                mark.fill == inks[np.sign(bias)] and (place == nodes[Unit(depth + 1, unit)]).all()
            )
            biases.append(abs(bias))
            areas.append(mark.radius)
    assert grows(biases, areas)
    assert seen.y(seen.one("fit").points, "fit") == pytest.approx(run.predict(run.grid, step))


def grows(numbers, sizes):
    ordered = np.array(sizes)[np.argsort(numbers)]
    return (np.diff(ordered) >= 0).all() and ordered[-1] > ordered[0]
