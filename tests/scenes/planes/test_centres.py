import numpy as np
import pytest
from planar import MOMENTS, forward, run
from seen import Seen
from seen_planes import check_lines, class_of, clear, crossing, dots, inputs_at, largest


@pytest.mark.parametrize("step", MOMENTS)
@pytest.mark.parametrize("name", ["moons", "relu", "deep", "surface", "one input"])
def test_each_line_is_where_its_units_sum_is_zero_and_its_shade_where_that_is_more(name, step):
    made = run(name)
    seen = Seen(made, "centres", step)
    assert check_lines(seen, step, seen.all("unit line")) == crossing(seen, step) != set()
    assert {shade.key.number for shade in seen.all("unit side")} == crossing(seen, step)
    for shade in seen.all("unit side"):
        middle = inputs_at(seen, shade.points.mean(axis=0, keepdims=True))
        assert forward(made, middle, step)[0][0][0, shade.key.number] > 0


@pytest.mark.parametrize("step", MOMENTS)
@pytest.mark.parametrize("name", ["tanh", "three"])
def test_a_line_has_the_colour_of_its_vote_and_the_width_of_its_weight(name, step):
    seen, weights = Seen(run(name), "centres", step), run(name).layers(step)[1][0]
    if weights.shape[1] == 1:
        weights = weights * (0, 1)
    drawn = []
    for mark in seen.all("unit line"):
        for unit in mark.key:
            assert class_of(seen, [mark.stroke]) == [weights[unit.number].argmax()]
            drawn.append((np.ptp(weights[unit.number]), mark.width))
    widths = [width for _, width in sorted(drawn)]
    assert widths == sorted(widths) and (step < 300 or widths[0] < widths[-1])


def test_the_boundary_and_the_points_are_there_too():
    made = run("three")
    seen = Seen(made, "centres", 100)
    line = np.concatenate([mark.points for mark in seen.all("boundary")])
    assert not clear(made.predict(inputs_at(seen, line), 100), 0.04).any()
    assert inputs_at(seen, dots(seen)) == pytest.approx(made.x)


def test_a_deep_networks_lines_claim_no_class():
    seen = Seen(run("deep"), "centres")
    assert seen.footage.title == "Where each first-layer unit draws its line"
    assert {mark.stroke for mark in seen.all("unit line")} == {seen.theme.muted}
    assert "votes" not in " ".join(seen.texts)


def test_it_says_when_units_are_left_out():
    seen = Seen(run("wide"), "centres")
    assert "The largest 60 of 100 units" in " ".join(seen.texts)
    drawn = check_lines(seen, None, seen.all("unit line"))
    assert drawn == set(largest(run("wide"), 60)) & crossing(seen, None)
