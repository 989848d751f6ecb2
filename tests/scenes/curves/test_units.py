import numpy as np
import pytest
from seen import Seen, footage, number

import animate
from animate.marks.kinds import Unit


def terms(run, step, x):
    """Each unit's output, its weight and the bias, worked out from the layers."""
    (weights, biases), (out, bias) = run.layers(step)
    return 1 / (1 + np.exp(-(x[:, None] * weights + biases))).T, out[:, 0], bias[0]


@pytest.mark.parametrize("scene", ["units", "overview"])
@pytest.mark.parametrize("step", [0, 1000])
def test_weighted_curves_and_the_bias_add_up_to_the_fit(classic, scene, step):
    seen = Seen(classic, scene, step)
    curves = seen.by_key("weighted")
    assert set(curves) == {Unit(1, unit) for unit in range(20)}
    total = seen.y(seen.one("bias").points, "weighted")[0]
    for key, (_, line) in curves.items():
        x, y = seen.values(line, "weighted").T
        outputs, weights, _ = terms(classic, step, x)
        assert y == pytest.approx(weights[key.number] * outputs[key.number], abs=1e-6)
        total = total + y
    assert total == pytest.approx(classic.predict(x, step), abs=1e-5)
    assert seen.y(seen.one("fit").points, "fit") == pytest.approx(
        classic.predict(classic.grid, step)
    )


@pytest.mark.parametrize("step", [0, 1000])
def test_each_tile_holds_its_units_curve_and_weight(classic, step):
    seen = Seen(classic, "units", step)
    drawn, true = [], []
    for key, (_, line) in seen.by_key("unit").items():
        tile, weight = seen.one("tile", key).points, seen.one("weight", key)
        low, high = tile.min(axis=0), tile.max(axis=0)
        assert ((line >= low) & (line <= high)).all()
        assert (low < (weight.x, weight.y)).all() and ((weight.x, weight.y) < high).all()
        outputs, weights, _ = terms(
            classic, step, 6 * (line[:, 0] - line[0, 0]) / np.ptp(line[:, 0])
        )
        assert number(weight.text) == pytest.approx(weights[key.number], abs=0.006)
        drawn += list(high[1] - line[:, 1])
        true += list(outputs[key.number])
    assert len(seen.all("weight")) == 20 and np.corrcoef(drawn, true)[0, 1] > 0.9999


@pytest.mark.parametrize("step", [0, 3000])
def test_the_largest_units_have_a_letter_on_their_curve_in_their_tiles_colour(classic, step):
    seen = Seen(classic, "units", step)
    outputs, weights, _ = terms(classic, 3000, classic.grid)
    largest = np.argsort(-np.abs(weights) * outputs.std(axis=1))[:4]
    for letter, unit in zip("ABCD", largest):
        key = Unit(1, unit)
        curve, badge = seen.one("weighted", key), seen.one("badge", key)
        assert [mark.text for mark in seen.all("letter", key)] == [letter, letter]
        assert (
            badge.fill == curve.stroke == seen.one("tile", key).fill == seen.one("unit", key).stroke
        )
        x, y = badge.points[0]
        assert y == pytest.approx(np.interp(x, *curve.points.T), abs=0.5)


@pytest.mark.parametrize("step", [25, 3000])
def test_the_sum_and_the_bias_are_named_at_their_ends(classic, step):
    seen = Seen(classic, "units", step)
    for name, role in (("sum", "fit"), ("bias", "bias")):
        assert seen.one("tag", name).y == pytest.approx(seen.one(role).points[-1, 1], abs=10)


def test_a_bias_that_would_dwarf_the_units_is_given_as_a_number():
    run = animate.train(function="1000 + sin(x)", iterations=20)
    (tag,) = [mark for mark in Seen(run, "units").all("tag") if "bias" in mark.text]
    assert number(tag.text[5:-1]) == pytest.approx(run.bias[-1], abs=1)


def test_held_out_points_stay_hollow_in_an_ink_that_no_unit_has(held):
    seen = Seen(held, "units")
    hollow = seen.one("held-out points")
    assert seen.y(hollow.points, "fit") == pytest.approx(held.holdout_y)
    assert hollow.stroke not in {mark.stroke for mark in seen.all("weighted")}


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({}, "20 sigmoids add up to the fit"),
        ({"hidden": 1, "activation": "relu"}, "1 ReLU unit and a bias make the fit"),
        ({"hidden": "10,10"}, "The last hidden layer adds up to the fit"),
    ],
)
def test_the_title_is_true(options, title):
    clip = footage(animate.train(iterations=5, **options), "units")
    assert clip.title == title and ("sigmoid" in clip.alt) == ("sigmoid" in title)


def moments(run):
    return [frame.moment for frame in footage(run, "buildup").frames]


@pytest.mark.parametrize("count", [1, 9])
def test_buildup_adds_the_largest_units_first(classic, count):
    position = moments(classic).index((3000, count, 1))
    seen = Seen(classic, "buildup", position=position)
    outputs, weights, _ = terms(classic, 3000, classic.grid)
    parts = weights[:, None] * (outputs - outputs.mean(axis=1, keepdims=True))
    order = np.argsort(-parts.std(axis=1))
    total = classic.fit[-1].mean() + parts[order[:count]].sum(axis=0)
    assert seen.y(seen.one("fit").points, "fit") == pytest.approx(total)

    key, size = Unit(1, order[count - 1]), len(classic.grid)
    band = seen.y(seen.one("added", key).points, "fit")
    assert band[size:][::-1] == pytest.approx(total)
    assert total - band[:size] == pytest.approx(parts[key.number], abs=1e-9)
    above = seen.y(seen.one("newest", key).points, "fit")  # at the same scale
    assert above - above.mean() == pytest.approx(parts[key.number], abs=1e-6)
    (shade,) = seen.all("newest area")
    assert shade.points[size:][::-1] == pytest.approx(seen.one("newest", key).points)
    for unit, (_, line) in {**seen.by_key("unit"), **seen.by_key("waiting")}.items():
        along = (line[:, 0] - line[0, 0]) / np.ptp(line[:, 0])
        true = np.interp(6 * along, classic.grid, parts[unit.number])
        assert np.corrcoef(-line[:, 1], true)[0, 1] > 0.9999
    assert set(seen.by_key("unit")) == {Unit(1, unit) for unit in order[:count]}

    error = np.interp(classic.x, classic.grid, total) - classic.y
    assert seen.counter["units added"] == f"{count} / 20"
    assert number(seen.counter["loss"]) == pytest.approx(error @ error, rel=2e-3)


def test_buildup_moves_a_curve_down_onto_the_sum_and_ends_on_the_fit(classic):
    moving = [
        at for at, each in enumerate(moments(classic)) if each.stage == 1 and 0 < each.progress < 1
    ]
    frames = [Seen(classic, "buildup", position=at) for at in moving[::4]]
    assert (np.diff([each.one("added").points[:, 1].mean() for each in frames]) > 0).all()
    assert {each.counter["units added"] for each in frames} == {"0 / 20"}
    last = Seen(classic, "buildup")
    for role in ("fit", "goal"):
        assert last.y(last.one(role).points, "fit") == pytest.approx(classic.fit[-1])
    assert last.one("goal").dash is None  # a dashed line is the truth
