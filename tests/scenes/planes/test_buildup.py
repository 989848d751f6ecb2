from dataclasses import replace

import numpy as np
import pytest
from planar import forward, run
from seen import Seen, footage, number
from seen_planes import check_lines, check_regions, crossing, on_board, outline


def after(name, stage):
    """The last frame of a stage."""
    stages = [frame.moment.stage for frame in footage(run(name), "buildup").frames]
    return Seen(run(name), "buildup", position=len(stages) - 1 - stages[::-1].index(stage))


def partial(made, joined):
    """Predicts with some units, and with the means of the others."""
    weights, bias = made.layers()[-1]
    means = forward(made, made.x, None)[1][-2].mean(axis=0)

    def predict(x):
        outputs = np.tile(means, (len(x), 1))
        outputs[:, joined] = forward(made, x, None)[1][-2][:, joined]
        return made.task.read(outputs @ weights + bias)

    return predict


@pytest.mark.parametrize("stage", [1, 3])
@pytest.mark.parametrize("name", ["tanh", "three", "deep"])
def test_the_board_is_the_sum_of_the_tiles_that_have_joined(name, stage):
    made, seen = run(name), after(name, stage)
    order = [tile.key for tile in seen.all("tile")]
    joined = [unit.number for unit in order[:stage]]
    assert [veil.key for veil in seen.all("waiting")] == order[stage:]
    assert seen.one("newest").key == order[stage - 1]
    check_regions(seen, partial(made, joined))

    right = np.mean(partial(made, joined)(made.x).argmax(axis=1) == made.y)
    assert seen.counter["units added"] == f"{stage} / {len(order)}"
    assert number(seen.counter["accuracy"]) == pytest.approx(100 * right, abs=0.51)
    if name != "deep":
        drawn = check_lines(seen, None, on_board(seen, "unit line"))
        assert drawn == set(joined) & crossing(seen, None)


@pytest.mark.parametrize("name", ["three", "wide"])
def test_it_starts_with_no_unit_and_ends_on_the_trained_model(name):
    made = run(name)
    first, last = Seen(made, "buildup", position=0), Seen(made, "buildup")
    assert len(first.all("waiting")) == len(first.all("tile")) and not first.all("boundary")
    assert not last.all("waiting") and not last.all("newest")
    assert last.counter["units added"] == "{0} / {0}".format(*made.about.hidden)
    assert number(last.counter["accuracy"]) == pytest.approx(100 * made.accuracy[-1], abs=0.51)
    check_regions(last, made.predict)


def test_a_tile_flies_from_its_place_to_the_board_before_the_sum_changes():
    made = run("tanh")
    frames = footage(made, "buildup").frames
    moves = [at for at, frame in enumerate(frames) if frame.moment.stage == 2]
    landed = next(at for at in moves if frames[at].moment.progress > 0.5)
    early, late = (Seen(made, "buildup", position=at) for at in (moves[0], landed))
    tile = early.all("tile")[1]
    assert {mark.key for mark in early.all("flying")} == {tile.key}
    assert outline(early.all("flying")[-1]).overlaps(outline(tile))
    assert np.allclose(outline(late.all("flying")[-1]), late.plots["fit"].area)
    (line,) = [mark for mark in late.all("flying")[:-1] if mark.stroke]
    assert check_lines(late, None, [replace(line, points=line.points[:2])]) == {tile.key.number}
    check_regions(early, partial(made, [early.all("tile")[0].key.number]))
