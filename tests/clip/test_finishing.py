import shlex
from pathlib import Path

import numpy as np
import pytest
from seen import Seen, check_text

import animate
from animate.clip.finishing import finish
from animate.clip.options import Playback
from animate.scenes.facts import within_limits
from animate.style.look import Look


def finished(run, scenes, **options):
    return finish(run, scenes, Look.pick(options), Playback.pick(options))


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_labels_and_colours_by_name(held, lang):
    label = {"Network": "mine", "held-out": "test set", "truth": "sin x"}
    color = {"network": "#aa0000", "data": "#00aa00", "held out": "#0000aa", "true curve": "gold"}
    finished(held, ["fit"], label=label, color=color, lang=lang)
    seen = Seen(held, "fit", label=label, color=color, lang=lang)
    assert set(label.values()) <= set(seen.texts)
    inks = seen.one("fit").stroke, seen.one("points").fill, seen.one("held-out points").stroke
    assert [*inks, seen.one("truth").stroke] == list(color.values())


def test_a_compared_run_is_named_by_its_value(compared):
    seen = Seen(compared, "overview", label="0.002=just right", color="0.002=#aa0000")
    assert (
        seen.one("run name", run="0.002").text == "just right" == seen.one("tag", "just right").text
    )
    assert seen.one("fit", run="0.002").stroke == "#aa0000" == seen.one("loss", run="0.002").stroke


@pytest.mark.parametrize("scene", ["fit", "loss", "units", "buildup", "network", "overview"])
@pytest.mark.parametrize("size", ["blog", "phone"])
def test_a_long_label_is_whole_and_clear_of_the_rest(held, scene, size):
    long = "the measurements that were put aside in March"
    names = ("network", "held out", "sum", "bias")
    seen = Seen(held, scene, label=dict.fromkeys(names, long), size=size)
    assert long in " ".join(seen.texts)
    check_text(seen.canvas, len(seen.footage) - 1, 12 if size == "phone" else 11)


@pytest.mark.parametrize("scene", ["fit", "units", "buildup", "network", "landscape", "overview"])
def test_limits_are_exact_and_the_curve_reaches_them(classic, scene):
    for position in (0, -1):
        seen = Seen(classic, scene, position=position, xlim=(-2, 9), ylim=(-3, 2))
        corners = seen.values(np.reshape(seen.plots["fit"].area, (2, 2)), "fit")
        assert corners == pytest.approx(np.array([[-2, 2], [9, -3]]))
    x, y = seen.values(seen.one("fit").points, "fit").T
    assert (x[0], x[-1]) == pytest.approx((-2, 9)) and y == pytest.approx(classic.predict(x))


def test_limits_may_be_dates():
    assert Look(xlim=("1970-01-03", "1970-01-04T12:00")).xlim == (2, 3.5)


def test_axis_options_and_notes_go_to_the_scenes_that_they_suit(short):
    fit, loss, buildup = finished(short, ["fit", "loss", "buildup"], ylim=(0, 1), note="10: here")
    assert [look.ylim for look, _ in (fit, loss, buildup)] == [(0, 1), None, (0, 1)]
    assert [len(playback.note) for _, playback in (fit, loss, buildup)] == [1, 1, 0]
    assert finished(short, ["loss"], ylim=(0, 1))[0][0].ylim == (0, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": "netwrk=a"}, "Did you mean network"),
        ({"label": "held out=a"}, "nothing in these pictures is called that"),
        ({"color": "bias=red"}, "names here include: .*true curve"),
        ({"color": "fit=blurple"}, "not a colour"),
        ({"xlim": (3, 1)}, "the lower first"),
        ({"ylim": 5}, "two numbers"),
        ({"font": "No Such Sans"}, "neither a file"),
        ({"font": 3}, "--font takes"),
    ],
)
def test_an_option_without_a_meaning_is_refused(short, options, message):
    with pytest.raises(animate.AnimateError, match=message):
        animate.render(short, "fit", **options)


def test_limits_are_refused_where_no_axis_is_the_datas():
    runs = animate.train(iterations=20, hidden=3, compare="optimizer=sgd,adam")
    with pytest.raises(animate.AnimateError, match="--ylim has no meaning"):
        finished(runs, ["landscape"], ylim=(0, 1))


def test_a_transparent_picture_has_no_background(short):
    assert Seen(short, "fit").all("background")
    assert not Seen(short, "fit", transparent=True).all("background")


def test_limits_keep_a_surfaces_truth_where_it_is_known():
    run = animate.train(function="x1 + 2*x2", iterations=5)
    narrowed = within_limits(run, Look(xlim=(1, 20), ylim=(2, 3)))
    across, up = narrowed.plane
    expected = np.where(across > run.plane[0][-1], np.nan, across + 2 * up[:, None])
    assert narrowed.truth == pytest.approx(expected, nan_ok=True)
    assert Seen(run, "fit", xlim=(1, 20), ylim=(2, 3)).all("truth")


def test_each_pictures_command_runs_though_a_label_suits_only_another(cli):
    cli("--iterations", 5, "--label", "bias=offset", "--out", "first")
    words = shlex.split(animate.made_with("first/loss.gif"))[3:]
    cli(*words, "--out", "again")
    assert Path("again/loss.gif").read_bytes() == Path("first/loss.gif").read_bytes()
