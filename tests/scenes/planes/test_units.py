import numpy as np
import pytest
from planar import MOMENTS, forward, run, sampled, train
from seen import Seen, number
from seen_planes import (
    check_lines,
    check_maps,
    check_regions,
    class_of,
    crossing,
    depth,
    inputs_at,
    inside,
    largest,
    on_board,
    outline,
    pieces,
    topmost,
)

from animate.scenes.planes.footers import written


def cells(seen):
    return {tile.key: outline(tile) for tile in seen.all("tile")}


@pytest.mark.parametrize("step", MOMENTS)
@pytest.mark.parametrize("name", ["moons", "tanh", "relu", "sine", "deep", "three"])
def test_each_tile_is_a_map_of_its_unit_and_the_board_is_their_sum(name, step):
    made = run(name)
    seen = Seen(made, "units", step)
    check_maps(seen, step, layer=len(made.about.hidden))
    check_regions(seen, lambda x: made.predict(x, step))


@pytest.mark.parametrize("step", MOMENTS)
@pytest.mark.parametrize("name", ["moons", "tanh", "three", "ten"])
def test_a_tile_has_the_colour_of_the_class_that_its_unit_helps_there(name, step):
    made = run(name)
    seen, weights = Seen(made, "units", step), made.layers(step)[-1][0]
    if weights.shape[1] == 1:
        weights = weights * (0, 1)
    for unit, cell in cells(seen).items():
        places = inside(cell, 30)
        outputs = forward(made, inputs_at(seen, places, cell), step)[1][1][:, unit.number]
        strong = np.abs(outputs) > 0.65
        fills = [mark.fill for mark in topmost(seen.all("unit map"), places[strong], unit)]
        expected = np.outer(outputs[strong], weights[unit.number]).argmax(axis=1)
        assert not fills or (class_of(seen, fills, seen.theme.panel) == expected).all()


def test_tiles_deepen_as_their_weights_grow():
    first, last = (Seen(run("moons"), "units", step).all("unit map") for step in (0, 300))
    assert max(depth(mark.fill) for mark in last) > 1.5 * max(depth(mark.fill) for mark in first)


@pytest.mark.parametrize("step", MOMENTS)
@pytest.mark.parametrize("name", ["moons", "deep", "surface", "many inputs, a number"])
def test_the_weights_and_the_bias_are_the_runs_own(name, step):
    seen, (weights, bias) = Seen(run(name), "units", step), run(name).layers(step)[-1]
    near = 0.026 * np.abs(run(name).layers()[-1][0]).max()
    assert len(seen.all("weight")) == len(weights)
    for mark in seen.all("weight"):
        cell = cells(seen)[mark.key]
        assert mark.x == cell.centre[0] and 0 < mark.y - cell.bottom < 10
        assert number(mark.text) == pytest.approx(weights[mark.key.number, 0], abs=near)
    assert number(seen.one("bias").text.split()[-1]) == pytest.approx(bias[0], abs=near)


@pytest.mark.parametrize("step", MOMENTS)
def test_of_several_classes_each_weight_is_a_bar(step):
    seen, weights = Seen(run("three"), "units", step), run("three").layers(step)[-1][0]
    heights, bars = np.zeros(weights.shape), seen.all("weight")
    for mark, column in zip(bars, class_of(seen, [mark.fill for mark in bars])):
        for unit, corners in pieces(mark):
            heights[unit.number, column] = corners[0, 1] - corners[1, 1]
    assert heights / np.abs(heights).max() == pytest.approx(weights / np.abs(weights).max())


@pytest.mark.parametrize("step", MOMENTS)
@pytest.mark.parametrize("name", ["moons", "relu", "surface", "one input"])
def test_a_units_tile_line_and_letter_agree_and_share_a_key(name, step):
    seen = Seen(run(name), "units", step)
    lines = on_board(seen, "unit line")
    assert check_lines(seen, step, lines) == crossing(seen, step) != set()
    if name != "one input":
        in_tiles = [mark for mark in seen.all("unit line") if mark.clip is None]
        assert check_lines(seen, step, in_tiles, cells(seen)) == crossing(seen, step)

    ends = {unit: ends for mark in lines for unit, ends in pieces(mark)}
    letters = seen.all("letter")
    assert len({(mark.key, mark.text) for mark in letters}) == 5 < len(letters)
    for mark in letters:
        if not cells(seen)[mark.key].overlaps(mark.box):
            a, b = np.linalg.norm(ends[mark.key] - (mark.x, mark.y), axis=1)
            assert a + b == pytest.approx(np.linalg.norm(np.subtract(*ends[mark.key])))


def test_a_heavier_unit_has_a_darker_line():
    made = train(dataset="circles", hidden=20)
    seen, weights = Seen(made, "units"), np.abs(made.layers()[1][0][:, 0])
    lettered = {mark.key for mark in seen.all("letter")}
    drawn = [
        (weights[unit.number], mark.alpha)
        for mark in on_board(seen, "unit line")
        for unit in mark.key
        if unit not in lettered
    ]
    alphas = [alpha for _, alpha in sorted(drawn)]
    assert alphas == sorted(alphas) and alphas[0] < alphas[-1]


def test_the_faint_points_in_a_tile_are_rows_of_the_data():
    made = run("three")
    seen = Seen(made, "units")
    cell, faint = outline(seen.all("tile")[0]), seen.one("silhouette").points
    x = inputs_at(seen, faint[: len(faint) // 5], cell)
    assert len(x) > 50 and np.abs(x[:, None] - made.x).sum(axis=2).min(axis=1).max() < 1e-6


def test_of_many_units_letters_go_to_lines_that_differ():
    seen = Seen(run("wide"), "units")
    ends = {unit: ends for mark in on_board(seen, "unit line") for unit, ends in pieces(mark)}
    lettered = [np.sort(ends[key], axis=0) for key in {mark.key for mark in seen.all("letter")}]
    assert len(lettered) >= 2
    for at, line in enumerate(lettered):
        assert all(np.abs(line - other).max() > 25 for other in lettered[:at])


@pytest.mark.parametrize("size", ["blog", "square", "phone"])
def test_a_line_slants_in_its_tile_much_as_on_the_board(size):
    seen = Seen(run("tanh"), "units", size=size)
    cell, area = outline(seen.all("tile")[0]), seen.plots["fit"].area
    assert cell.width / cell.height == pytest.approx(area.width / area.height, rel=0.13)


def test_of_many_units_the_largest_are_shown_and_it_says_so():
    made = run("wide")
    seen = Seen(made, "units")
    assert [tile.key.number for tile in seen.all("tile")] == largest(made, 20)
    assert "the largest 20 of 100" in " ".join(seen.texts)


@pytest.mark.parametrize("step", MOMENTS)
def test_of_one_input_a_tile_is_its_units_curve(step):
    made = run("one input")
    seen = Seen(made, "units", step)
    for unit, cell in cells(seen).items():
        curve = seen.one("unit curve", unit).points
        outputs = forward(made, inputs_at(seen, curve, cell), step)[1][1][:, unit.number]
        assert (cell.bottom - curve[:, 1]) / cell.height == pytest.approx(0.08 + 0.84 * outputs)


@pytest.mark.parametrize("step", MOMENTS)
def test_of_many_inputs_a_tile_has_its_units_mean_for_each_class(step):
    made = run("many inputs, three classes")
    seen, outputs = Seen(made, "units", step), forward(made, made.x, step)[1][1]
    bars = seen.all("unit mean")
    assert len(bars) == 3 and not seen.all("unit map")
    for mark, own in zip(bars, class_of(seen, [mark.fill for mark in bars])):
        for unit, corners in pieces(mark):
            height = (corners[0, 1] - corners[1, 1]) / cells(seen)[unit].height
            assert height == pytest.approx(0.84 * outputs[made.y == own, unit.number].mean())


def test_a_model_known_by_samples_has_maps_and_claims_no_lines():
    seen = Seen(sampled(run("moons")), "units")
    assert seen.all("unit map") and not seen.all("unit line") and not seen.all("letter")
    check_regions(seen, run("moons").predict)


@pytest.mark.parametrize(
    ("name", "title", "heading"),
    [
        ("moons", "5 sigmoids add up to the boundary", "Each unit draws one soft line"),
        ("relu", "5 ReLU units add up to the boundary", "Each unit is a ramp from one line"),
        ("surface", "5 sigmoids add up to the surface", "Each unit draws one soft line"),
        (
            "deep",
            "The last layer's 3 sigmoids add up to the boundary",
            "Each unit shades a part of the plane",
        ),
    ],
)
def test_the_words_are_true_of_the_run(name, title, heading):
    seen = Seen(run(name), "units")
    assert seen.footage.title == title and heading in seen.texts


@pytest.mark.parametrize(
    ("weight", "largest", "text"),
    [
        (-7.24, 9, "−7.2"),
        (0.012, 9, "0.01"),
        (0, 9, "0"),
        (1740.2, 190, "1,740"),
        (-4629502, 9e6, "−4.6e6"),
        (3.1e-7, 1e-6, "3.1e−7"),
    ],
)
def test_a_weight_is_written_in_few_letters(weight, largest, text):
    assert written(weight, largest) == text
