import re

import numpy as np
import pytest
from planar import MOMENTS, all_rows, forward, run, sampled, train
from seen import Seen, footage, lines
from seen_planes import (
    band_edges,
    check_regions,
    class_of,
    dots,
    inputs_at,
    outline,
    topmost,
    within,
)

import animate
from animate.marks.box import Box


def last_view(seen):
    """Its box, and its regions."""
    board = seen.plots["fit"].area if seen.plots else None
    regions = [mark for mark in seen.all("region") if board is None or mark.clip != board]
    return regions[0].clip or Box(*outline(regions[0])[:1], 0, 800, 450), regions


def misfit(basis, values):
    """How far values are from any weighted sum of the basis' columns, as a share of their range."""
    basis = np.column_stack([basis, np.ones(len(basis))])
    fitted = basis @ np.linalg.lstsq(basis, values, rcond=None)[0]
    return np.abs(fitted - values).max() / np.ptp(values)


@pytest.mark.parametrize("step", MOMENTS)
@pytest.mark.parametrize(
    "name",
    ["moons", "deep", "linear", "three", "one input", "many inputs", "many inputs, three classes"],
)
def test_the_last_view_is_a_projection_whose_straight_boundary_is_exact(name, step):
    made = run(name)
    seen, (x, _) = Seen(made, "space", step), all_rows(made)
    box, regions = last_view(seen)
    places = dots(seen, box)
    assert misfit(forward(made, x, step)[1][-2], places) < 1e-6
    fills = [mark.fill for mark in topmost(regions, places)]
    assert (class_of(seen, fills) == made.predict(x, step).argmax(axis=1)).all()
    rings = [ring for mark in seen.all("wrong") if within(mark.points, box) for ring in mark.points]
    wrong = made.predict(x, step).argmax(axis=1) != all_rows(made)[1]
    assert np.reshape(rings, (-1, 2)) == pytest.approx(places[wrong])
    assert "project" in " ".join(mark.text for mark in seen.all("note")).lower()
    if len(made.classes) == 2:
        logits = forward(made, x, step)[0][-1][:, 0]
        height = places[:, 1] - seen.all("boundary")[-1].points[0, 1]
        assert height / logits == pytest.approx(height[0] / logits[0])


@pytest.mark.parametrize("step", MOMENTS)
@pytest.mark.parametrize("name", ["moons", "three"])
def test_the_grid_is_bent_by_the_same_map_as_the_points(name, step):
    made = run(name)
    seen = Seen(made, "space", step)
    check_regions(seen, lambda x: made.predict(x, step))
    straight, bent = (lines(mark).reshape(-1, 2) for mark in seen.all("mesh"))
    x = np.concatenate([all_rows(made)[0], inputs_at(seen, straight)])
    places = np.concatenate([dots(seen, last_view(seen)[0]), bent])
    assert misfit(forward(made, x, step)[1][-2], places) < 1e-6


def test_many_inputs_stand_on_their_principal_components_and_it_gives_their_share():
    made = run("many inputs")
    seen = Seen(made, "space")
    scores, sizes, _ = np.linalg.svd((made.x - made.x.mean(axis=0)) / made.x.std(axis=0), False)
    places = dots(seen, Box(0, 0, 400, 450))
    assert misfit(scores[:, 0], places[:, 0]) < 1e-6 and misfit(scores[:, 1], places[:, 1]) < 1e-6
    assert f"{(sizes[:2] ** 2).sum() / (sizes**2).sum():.0%} of the variance" in " ".join(
        seen.texts
    )


@pytest.mark.parametrize("step", MOMENTS)
def test_a_layer_on_the_way_is_the_one_that_its_heading_names(step):
    made = run("deep")
    seen = Seen(made, "space", step)
    assert "After layer 1" in seen.texts
    variances = np.linalg.eigvalsh(np.cov(forward(made, made.x, None)[1][1].T))
    share = re.search(r"trained layer \(([\d.]+)%", " ".join(seen.texts))[1]
    assert float(share) == pytest.approx(100 * variances[-2:].sum() / variances.sum(), abs=0.51)
    places = dots(seen, seen.all("mesh")[1].clip)
    assert misfit(forward(made, made.x, step)[1][1], places) < 1e-6


@pytest.mark.parametrize("name", ["ten", "many inputs, ten classes"])
def test_of_more_classes_no_boundary_is_claimed_and_points_go_to_their_corners(name):
    made = run(name)
    seen, right = Seen(made, "space"), Box(400, 0, 800, 450)
    assert not [m for m in seen.all("boundary") + seen.all("region") if within(m.points, right)]
    corners = np.array([seen.one("corner", at).points[0] for at in range(10)])
    assert all(seen.one("corner", at).fill == seen.all("point", at)[0].fill for at in range(10))
    nearest = np.linalg.norm(dots(seen, right)[:, None] - corners, axis=2).argmin(axis=1)
    assert np.mean(nearest == made.predict(made.x).argmax(axis=1)) > 0.85


def test_classes_lie_round_the_last_view_as_they_do_among_the_inputs():
    made = run("ten")
    seen = Seen(made, "space")
    before, after = dots(seen, seen.plots["fit"].area), dots(seen, Box(400, 0, 800, 450))
    assert all(np.corrcoef(before[:, at], after[:, at])[0, 1] > 0.85 for at in (0, 1))


@pytest.mark.parametrize("step", MOMENTS)
def test_a_number_stands_in_the_band_of_its_prediction(step):
    made = run("many inputs, a number")
    seen = Seen(made, "space", step)
    places = np.concatenate([m.points for m in seen.all("point") if m.points[0, 0] > 400])
    bands = sorted(mark.key for mark in topmost(seen.all("band"), places))
    assert bands == sorted(np.searchsorted(band_edges(seen), made.predict(made.x, step)))


@pytest.mark.parametrize("units", [True, False])
def test_a_model_known_by_samples_still_has_an_exact_boundary(units):
    made = run("moons")
    seen = Seen(sampled(made, units), "space", 100)
    box, regions = last_view(seen)
    fills = [mark.fill for mark in topmost(regions, dots(seen, box))]
    assert (class_of(seen, fills) == made.predict(all_rows(made)[0], 100).argmax(axis=1)).all()
    assert seen.footage.title == "From the model's inputs to its outputs"


def test_the_title_claims_only_what_training_did():
    assert footage(run("many inputs"), "space").title.endswith("until a straight line will do")
    assert footage(train(dataset="spiral", hidden=1), "space").title == "The network bends space"
    assert footage(run("linear"), "space").title.startswith("A linear model can only")


def test_a_curve_is_told_what_would_work(short):
    with pytest.raises(animate.AnimateError, match="--dataset moons --scene space"):
        animate.render(short, "space")
