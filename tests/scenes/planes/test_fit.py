import numpy as np
import pytest
from matplotlib.colors import to_rgb
from planar import MOMENTS, all_rows, clusters, run, sampled, train
from seen import Seen, number
from seen_planes import (
    band_edges,
    check_regions,
    class_of,
    clear,
    depth,
    dots,
    inputs_at,
    inside,
    painted,
    topmost,
)

import animate

PLANES = ["moons", "relu", "linear", "three", "ten", "named", "rare", "logged", "truth table"]
OVER = ("point", "held-out point", "wrong", "boundary")


def ringed(seen):
    """The positions of the rows that have a ring."""
    rings = [place for mark in seen.all("wrong") for place in mark.points]
    return sorted(np.abs(dots(seen) - ring).sum(axis=1).argmin() for ring in rings)


@pytest.mark.parametrize("step", MOMENTS)
@pytest.mark.parametrize("name", PLANES)
def test_the_colour_under_a_point_is_its_predicted_class(name, step):
    made = run(name)
    seen, (x, y) = Seen(made, "fit", step), all_rows(made)
    places, predicted = dots(seen), made.predict(x, step)
    assert inputs_at(seen, places) == pytest.approx(x)
    check_regions(seen, lambda x: made.predict(x, step))

    sure = clear(predicted)
    under = class_of(seen, painted(seen, places[sure], without=OVER))
    assert sure.mean() > 0.4 and (under == predicted[sure].argmax(axis=1)).all()
    assert ringed(seen) == np.flatnonzero(predicted.argmax(axis=1) != y).tolist()


@pytest.mark.parametrize("theme", ["dark", "print"])
def test_other_themes_have_no_tone_in_two_regions(theme):
    made = run("moons")
    seen = Seen(made, "fit", theme=theme, size="slide")
    places = inside(seen.plots["fit"].area)
    predicted = made.predict(inputs_at(seen, places))
    pixels = painted(seen, places, without=OVER)
    first, second = ({*map(tuple, pixels[column > 0.55])} for column in predicted.T)
    assert len(first) > 2 and len(second) > 2 and not first & second


@pytest.mark.parametrize("name", ["moons", "three"])
def test_a_tone_means_the_probability_that_the_key_gives_it(name):
    made = run(name)
    seen = Seen(made, "fit")
    edges = [number(mark.text) / 100 for mark in seen.all("scale tick") if hasattr(mark, "text")]
    steps = {mark.fill: mark.key for mark in seen.all("scale")}
    places = inside(seen.plots["fit"].area)
    best = made.predict(inputs_at(seen, places)).max(axis=1)
    tones = np.array([steps[mark.fill] for mark in topmost(seen.all("region"), places)])
    assert len(edges) == 3 and (tones == np.searchsorted(edges, best)).mean() > 0.98
    assert np.all(np.diff([depth(mark.fill) for mark in seen.all("scale")[:4]]) > 0)


@pytest.mark.parametrize("step", MOMENTS)
@pytest.mark.parametrize("name", ["moons", "three", "ten", "one input, four classes"])
def test_on_the_boundary_two_classes_are_level(name, step):
    seen = Seen(run(name), "fit", step)
    line = np.concatenate([mark.points for mark in seen.all("boundary")])
    assert not clear(run(name).predict(inputs_at(seen, line), step), 0.04).any()


def test_three_regions_meet_without_a_hole():
    seen = Seen(run("three"), "fit")
    a, b, c = (mark.points for mark in seen.all("boundary"))
    spans = [np.linalg.norm(a[:, None] - other, axis=2).min(axis=1) for other in (b, c)]
    assert np.maximum(*spans).min() < 1.5


def test_a_class_predicted_nowhere_keeps_its_name_and_the_others_their_colours():
    seen = Seen(run("rare"), "fit")
    assert {mark.key for mark in seen.all("region")} == {0, 2}
    for at, name in enumerate(["class 99", "class 100", "class 101"]):
        sample, drawn = seen.one("legend sample", name), seen.one("point", at)
        assert (sample.fill, sample.marker) == (drawn.fill, drawn.marker)


def test_held_out_points_are_hollow_as_the_key_says():
    seen = Seen(run("moons"), "fit")
    assert seen.one("legend sample", "held out").fill == seen.theme.background
    for at in (0, 1):
        held, trained = seen.one("held-out point", at), seen.one("point", at)
        assert (held.fill, held.stroke) == (seen.theme.background, trained.fill)
    assert {m.marker for m in Seen(run("held-out surface"), "fit").all("held-out point")} == {
        "square"
    }


def test_a_model_that_gives_only_labels_has_no_scale_of_probability():
    x, y = clusters(3, 2)
    made = animate.Recorder(x, y, lambda at: (at > 20).sum(axis=1), task="classify").run
    assert not Seen(made, "fit").all("scale") and Seen(sampled(run("three")), "fit").all("scale")


@pytest.mark.parametrize("name", ["surface", "no points"])
def test_the_true_contours_are_at_the_levels_of_the_bands(name):
    seen, true = (
        Seen(run(name), "fit"),
        {"surface": lambda a, b: a + 3 * np.sin(b), "no points": np.multiply}[name],
    )
    edges = band_edges(seen)
    assert len(seen.all("truth")) > 3 and " 0 points" not in " " + seen.footage.alt
    for mark in seen.all("truth"):
        assert true(*inputs_at(seen, mark.points).T) == pytest.approx(edges[mark.key], abs=0.02)


def test_ten_classes_differ_in_shape_and_in_colour():
    drawn = Seen(run("ten"), "fit").all("point")
    assert len({mark.marker for mark in drawn}) == len({mark.fill for mark in drawn}) == 10


def test_scaling_an_input_by_a_million_changes_nothing_but_the_ticks():
    x, y = clusters(3, 2)
    plain, scaled = (Seen(train(x * (factor, 1), y), "fit") for factor in (1, 1e6))
    for role in ("point", "region", "boundary"):
        for one, other in zip(plain.all(role), scaled.all(role), strict=True):
            assert one.points == pytest.approx(other.points, abs=0.01)


def test_a_region_too_fine_for_the_grid_still_lies_under_its_point():
    x, y = clusters(2, 2)
    y[7] = 1 - y[7]

    def remembers(at):
        stray = np.abs(at - x[7]).sum(axis=1) < 1e-9
        return 0.02 + 0.96 * ((at[:, 0] < 20) != stray)

    made = animate.Recorder(x, y, remembers, task="classify").run
    seen = Seen(made, "fit")
    under = class_of(seen, painted(seen, dots(seen)[[7]], without=OVER))
    assert under == [remembers(x[[7]]) > 0.5]


@pytest.mark.parametrize("step", MOMENTS)
def test_a_model_known_by_samples_is_drawn_like_its_weights(step):
    made = run("three")
    check_regions(Seen(sampled(made, units=False), "fit", step), lambda x: made.predict(x, step))


def test_limits_show_the_model_beyond_the_data_and_hide_the_points_outside():
    made = run("three")
    seen = Seen(made, "fit", xlim=(0, 6), ylim=(-4, 1))
    area = seen.plots["fit"].area
    corners = inputs_at(seen, np.array([(area.left, area.bottom), (area.right, area.top)]))
    assert corners == pytest.approx(np.array([(0, -4), (6, 1)]), abs=1e-6)
    check_regions(seen, made.predict)
    shown = sum(len(mark.points) for mark in seen.all("point"))
    assert abs(shown - ((made.x[:, 0] > 0) & (made.x[:, 1] < 1)).sum()) <= 2


@pytest.mark.parametrize("step", MOMENTS)
def test_bands_and_points_have_the_colours_of_their_numbers(step):
    made = run("surface")
    seen = Seen(made, "fit", step)
    edges, fills = band_edges(seen), np.array([mark.fill for mark in seen.all("scale")])

    places = inside(seen.plots["fit"].area)
    expected = fills[np.searchsorted(edges, made.predict(inputs_at(seen, places), step))]
    assert np.mean([mark.fill for mark in topmost(seen.all("band"), places)] == expected) > 0.98
    for mark in seen.all("point"):
        rows = [np.abs(made.x - x).sum(axis=1).argmin() for x in inputs_at(seen, mark.points)]
        assert set(fills[np.searchsorted(edges, made.y[rows])]) == {mark.fill}


@pytest.mark.parametrize("step", MOMENTS)
@pytest.mark.parametrize("name", ["one input", "one input, four classes"])
def test_one_input_has_a_curve_for_each_probability(name, step):
    made = run(name)
    seen = Seen(made, "fit", step)
    curves = seen.all("probability")
    assert [curve.key for curve in curves] == ([1] if name == "one input" else [0, 1, 2, 3])
    for curve in curves:
        x, probability = seen.values(curve.points, "fit").T
        assert probability == pytest.approx(made.predict(x, step)[:, curve.key], abs=1e-6)
        assert curve.stroke == seen.one("point", curve.key).fill
    assert seen.one("y label").text == "probability" + (" of class 1" if len(curves) == 1 else "")
    assert inputs_at(seen, dots(seen))[:, 0] == pytest.approx(made.x)
    check_regions(seen, lambda x: made.predict(x, step))
    if name == "one input":
        assert (seen.y(dots(seen), "fit").round() == made.y).all()


@pytest.mark.parametrize("step", (0, 300))
@pytest.mark.parametrize("name", ["many inputs", "many inputs, three classes"])
def test_of_many_inputs_a_point_is_in_its_own_row_and_its_predicted_column(name, step):
    made = run(name)
    seen, predicted = Seen(made, "fit", step), made.predict(made.x, step).argmax(axis=1)
    places = dots(seen)
    assert not seen.all("band") and all(len(mark.points) == 4 for mark in seen.all("region"))
    fills = [mark.fill for mark in topmost(seen.all("region"), places)]
    assert (class_of(seen, fills) == predicted).all()
    names = seen.all("y tick")
    nearest = np.abs(places[:, 1:] - [mark.y for mark in names]).argmin(axis=1)
    assert [names[at].text for at in nearest] == [f"class {y:.0f}" for y in made.y]


@pytest.mark.parametrize("step", (0, 300))
def test_the_table_counts_the_points_in_each_cell(step):
    made = run("many inputs, three classes")
    seen, expected, counts = Seen(made, "fit", step), np.zeros((3, 3)), np.zeros((3, 3))
    np.add.at(expected, (made.y.astype(int), made.predict(made.x, step).argmax(axis=1)), 1)
    area = seen.plots["fit"].area
    for mark in seen.all("count"):
        row, column = (mark.y - area.top) / area.height, (mark.x - area.left) / area.width
        counts[int(3 * row), int(3 * column)] = number(mark.text)
    assert (counts == expected).all()
    assert [mark.text for mark in sorted(seen.all("x tick"), key=lambda mark: mark.x)] == [
        "class 0",
        "class 1",
        "class 2",
    ]


@pytest.mark.parametrize("step", MOMENTS)
def test_two_classes_stand_between_the_ticks_of_their_probability(step):
    made = run("many inputs")
    seen = Seen(made, "fit", step)
    ticks, values = np.sort([(mark.x, number(mark.text)) for mark in seen.all("x tick")], axis=0).T
    assert [number(m.text) for m in sorted(seen.all("x tick"), key=lambda m: m.x)] == list(values)
    expected = np.searchsorted(values, made.predict(made.x, step)[:, 1])
    assert (np.searchsorted(ticks, dots(seen)[:, 0]) == expected).all()


@pytest.mark.parametrize("step", MOMENTS)
def test_a_number_of_many_inputs_stands_against_its_true_value(step):
    made = run("many inputs, a number")
    seen = Seen(made, "fit", step)
    drawn = seen.values(np.concatenate([mark.points for mark in seen.all("point")]), "fit")
    expected = np.column_stack([made.y, made.predict(made.x, step)])
    assert drawn[drawn[:, 0].argsort()] == pytest.approx(expected[made.y.argsort()])
    assert np.diff(seen.values(seen.one("perfect").points, "fit")) == pytest.approx(0, abs=1e-6)


def test_the_key_says_when_only_some_rows_are_marked():
    seen = Seen(run("crowd"), "fit")
    assert sum(len(mark.points) for mark in seen.all("point")) == 2000
    assert "2,000 of 2,500 points" in " ".join(seen.texts)


def test_a_truth_table_has_ticks_at_its_values():
    seen = Seen(run("truth table"), "fit")
    assert [mark.text for mark in seen.all("x tick") + seen.all("y tick")] == ["0", "1"] * 2


def test_the_title_says_what_learns_and_whether_it_did():
    assert (
        Seen(run("three"), "fit").footage.title == "A neural network learns to tell 3 classes apart"
    )
    failed = train(dataset="circles", hidden=0)
    assert Seen(failed, "fit").footage.title == "Logistic regression tries to tell 2 classes apart"


def test_classes_and_inputs_take_other_names_and_colours():
    color = {"0": "crimson", "Other": "#008000", "fit": "#123456", "wrong": "#654321"}
    seen = Seen(run("three"), "fit", 0, label={"2": "Other", "x1": "Width"}, color=color)
    assert seen.one("x label").text == "Width"
    assert seen.one("legend sample", "Other").fill == seen.one("point", 2).fill == "#008000"
    assert to_rgb(seen.one("point", 0).fill) == to_rgb("crimson")
    assert {mark.stroke for mark in seen.all("boundary")} == {"#123456"}
    assert seen.one("wrong").stroke == "#654321"
    check_regions(seen, lambda x: run("three").predict(x, 0))
