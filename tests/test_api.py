"""The Python API, as a program and as an editor see it."""

import inspect
import pickle
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import api_stub
import imageio.v3 as imageio
import numpy as np
import pytest
from helpers import ROOT, contents, decode, optional

import animate
from animate import AnimateError, api


def test_the_stub_is_in_step_with_the_options():
    assert api_stub.PATH.read_text("utf-8") == api_stub.text(), "run: python tests/api_stub.py"


@pytest.mark.parametrize("name", ["train", "render", "publish", "live", "made_with"])
def test_the_stub_has_the_parameters_that_help_shows(name):
    stub = {}
    exec(api_stub.text().replace("@overload\n", ""), stub)
    real, written = (
        inspect.signature(each).parameters for each in (getattr(api, name), stub[name])
    )
    assert list(real) == list(written)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("animate.train(learn", "learning_rate="),
        ("animate.publish(max_", "max_size="),
        ("animate.render(run, xli", "xlim="),
        ("animate.train().final", "final_loss"),
        ("animate.render(run).dur", "durations"),
    ],
)
def test_an_editor_completes_keywords_and_results(typed, offered):
    jedi = optional("jedi")
    project = jedi.Project(".", added_sys_path=[str(ROOT)])
    script = jedi.Script(
        f"import animate\n{typed}", project=project, environment=jedi.InterpreterEnvironment()
    )
    assert offered in [each.name for each in script.complete()]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda run: animate.train(hiden=3), "Did you mean hidden"),
        (lambda run: animate.train(range=5), "--range takes"),
        (lambda run: animate.train(noise=True), "--noise takes"),
        (lambda run: animate.train(at="soon"), "--at takes"),
        (lambda run: animate.train("a.csv", "b"), "Give two columns"),
        (lambda run: animate.train(""), "takes a path"),
        (lambda run: animate.render("run.npz"), "Give a Run"),
        (lambda run: animate.render(run, 3), "--scene takes"),
        (lambda run: animate.render(run, hidden=3), "no option 'hidden'"),
        (lambda run: animate.render(run, size=0), "--size takes"),
        (lambda run: animate.render(run).save(None), "takes a path"),
        (lambda run: animate.render(run).save("a.gif", format=3), "--format takes"),
        (lambda run: animate.render(run).save("a.gif", max_size=[]), "--max-size takes"),
        (lambda run: animate.render(run).save("a.avi"), r"\.gif, \.png, \.webp"),
        (lambda run: animate.render(run).save("a.csv"), 'format="csv"'),
        (lambda run: animate.render(run).frame("last"), "whole number"),
        (lambda run: animate.render(run).at(15), "nearest"),
        (lambda run: animate.render(run, transparent=True).save("a.gif"), "transparency"),
        (lambda run: animate.publish(5), "Give a Run"),
        (lambda run: animate.publish(run, out=5), "takes a path"),
        (lambda run: animate.publish(run, size=0), "--size takes"),
        (lambda run: animate.publish(run, seed=2), "already trained"),
        (lambda run: animate.live(run), "takes a Recorder"),
        (lambda run: animate.made_with(None), "takes a path"),
        (lambda run: animate.made_with("nowhere.gif"), "nowhere.gif"),
    ],
)
def test_an_argument_of_the_wrong_kind_gets_a_message(short, call, message):
    with pytest.raises(AnimateError, match=message):
        call(short)
    assert not list(Path().iterdir())


def test_a_tilde_is_the_home_folder(short, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(Path("home").resolve()))
    short.save("~/a.npz")
    Path("home/a.csv").write_text("a,b\n1,2\n2,5\n3,4\n")
    animate.train("~/a.csv", iterations=1)
    animate.publish("~/a.npz", scene="fit", out="~/post")
    animate.render(short).save("~/b.gif")
    assert animate.made_with("~/b.gif") == animate.made_with("home/post/fit.gif")
    assert [each.name for each in Path().iterdir()] == ["home"]


def test_arrays_may_be_given_by_position_or_by_name():
    x, y = [1, 2, 3], [2, 5, 4]
    runs = [animate.train(x, y, iterations=1), animate.train(x, y=y, iterations=1)]
    runs.append(animate.train(x=x, y=y, iterations=1))
    runs.append(animate.train(source=x, targets=y, iterations=1))
    assert all((run.x.tolist(), run.y.tolist()) == (x, y) for run in runs)


def test_a_clip_is_a_sequence_of_arrays(short):
    clip = animate.render(short, size="320x180")
    frames = list(clip)
    assert isinstance(clip, Sequence) and np.shape(frames) == (7, 180, 320, 3)
    assert len({frame.tobytes() for frame in frames}) == 7
    assert np.array_equal(clip[np.int64(-1)], frames[6]) and np.array_equal(
        clip[1::2], frames[1::2]
    )
    assert np.array_equal(pickle.loads(pickle.dumps(clip))[2], frames[2])
    assert frames[2] in clip and clip.index(frames[2]) == 2 and frames[2] // 2 not in clip
    with pytest.raises(IndexError):
        clip[7]
    imageio.imwrite("a.gif", frames)
    assert len(decode("a.gif")[0]) == 7


def test_a_notebook_gets_a_player_and_the_poster(short):
    clip = animate.render(short)
    assert set(clip._repr_mimebundle_()) == {"text/html", "image/png"}
    assert np.array_equal(imageio.imread(clip.poster()), clip[-1])


def test_a_transparent_clip_has_an_alpha_channel(short):
    frame = animate.render(short, transparent=True)[-1]
    assert frame.shape[2] == 4 and frame[0, 0, 3] == 0 and frame[..., 3].max() == 255


def test_threads_get_the_pixels_and_files_of_one_thread(short):
    expected = list(animate.render(short, "units", size="400x225"))
    clip = animate.render(short, "units", size="400x225")
    order = np.random.default_rng(0).integers(7, size=60)
    with ThreadPoolExecutor(6) as pool:
        saved = [pool.submit(clip.save, f"{number}.gif") for number in range(3)]
        frames = list(pool.map(clip.frame, order))
    assert all(np.array_equal(frame, expected[at]) for frame, at in zip(frames, order))
    assert {each.result().read_bytes() for each in saved} == {clip.save("a.gif").read_bytes()}


def test_a_still_is_the_frame_of_that_iteration(short):
    clip = animate.render(short)
    assert np.array_equal(imageio.imread(clip.at(30).save("a.png")), clip[3])


def test_saved_frames_replace_only_our_own(short):
    animate.render(short, size="200x120").save("frames")
    animate.render(short, size="200x120").at(0).save("frames")
    assert list(contents("frames")) == ["0000.png"]
    Path("frames/0003.png").write_text("mine")
    before = contents("frames")
    with pytest.raises(AnimateError, match="in the way"):
        animate.render(short, size="200x120").save("frames")
    assert contents("frames") == before
