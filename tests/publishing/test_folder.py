"""A folder's top holds one run's files, and nothing is lost."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from helpers import contents
from hypothesis import given, settings
from hypothesis import strategies as st

import animate
from animate.files import locked, staging
from animate.publishing import ledger
from animate.publishing.folder import install

OUT = Path("out")
SMALL = {"size": "200x120", "out": OUT}


@pytest.fixture(scope="module")
def one():
    return animate.train(iterations=4, every=2, hidden=2)


@pytest.fixture(scope="module")
def other():
    return animate.train(iterations=2, every=2, hidden=3)


def top(folder=OUT):
    return {name for name in contents(folder) if not name.startswith(("earlier", "."))}


def test_another_run_moves_all_of_the_first_aside_and_says_so(one, other):
    animate.publish(one, for_="qiita", **SMALL)
    first = {name: data for name, data in contents(OUT).items() if name != ledger.NAME}
    (OUT / "notes.txt").write_text("mine")
    notes = animate.publish(other, scene="fit", **SMALL).notes
    assert top() == {"fit.gif", "fit.png", "run.npz", "notes.txt"}
    assert contents(OUT / "earlier/1") == first
    assert notes == [f"Moved 8 earlier files into {OUT / 'earlier/1'}."]


def test_the_same_run_piles_up_nothing_whatever_its_looks(cli):
    quick = ("--iterations", 20, "--size", "200x120", "--out", OUT)
    cli(*quick)
    for more in ([], ["--theme", "dark"], ["--at", 13], ["--note", "7: here", "--scene", "fit"]):
        assert cli(*quick, *more)["notes"] == []
    assert cli(OUT / "run.npz", "--title", "Again", *quick[2:])["notes"] == []
    assert not (OUT / "earlier").exists() and "fit-13.png" in top()


def test_going_back_and_forth_keeps_each_run_once(one, other):
    for run in (one, other) * 3:
        animate.publish(run, scene="fit", **SMALL)
    assert sorted(each.name for each in (OUT / "earlier").iterdir()) == ["1", "2"]


def test_an_edited_file_and_a_strangers_are_moved_only_when_in_the_way(one):
    animate.publish(one, scene="fit", for_="qiita", **SMALL)
    (OUT / "snippet.md").write_text("edited")
    (OUT / "fit.pdf").write_text("not ours")
    assert animate.publish(one, scene="fit", **SMALL).notes == []
    notes = animate.publish(one, scene="fit", for_="qiita", format="gif,pdf", **SMALL).notes
    assert contents(OUT / "earlier/1") == {"fit.pdf": b"not ours", "snippet.md": b"edited"}
    assert notes == [f"Moved fit.pdf, snippet.md into {OUT / 'earlier/1'}."]


def test_a_run_that_the_user_saved_over_ours_is_kept(one, other):
    animate.publish(one, scene="fit", **SMALL)
    other.save(OUT / "run.npz")
    animate.publish(one, scene="fit", **SMALL)
    assert animate.load(OUT / "earlier/1/run.npz").final_loss == other.final_loss


def test_each_recording_gets_a_folder_of_its_own():
    def recording(slope):
        x, weight = np.linspace(0, 1, 5), np.zeros(1)
        recorder = animate.Recorder(x, slope * x, lambda x: weight * np.ravel(x), every=1)
        for _ in range(3):
            weight += 0.2
            recorder.step()
        return recorder.run

    folders = [
        animate.publish(recording(slope), scene="fit", size="200x120").files[0].parent
        for slope in (1, 2, 1)
    ]
    assert folders[0] == folders[2] != folders[1]
    assert not list(Path("gallery").glob("*/earlier"))


@pytest.mark.parametrize("damage", [None, "", "[]", '{"run": 1, "files": 2}'])
def test_without_a_ledger_our_files_are_known_by_their_looks(one, other, damage):
    animate.publish(
        one, format="gif,html,png,pptx", for_="qiita", scene="units", out=OUT, size="320x180"
    )
    ours = top()
    (OUT / ledger.NAME).unlink()
    if damage is not None:
        (OUT / ledger.NAME).write_text(damage)
    strangers = {"loss.gif", "lesson.md", "units.csv", "holiday.png"}
    for name in strangers:
        (OUT / name).write_text("mine")
    animate.publish(other, scene="fit", **SMALL)
    assert set(contents(OUT / "earlier/1")) == ours
    assert top() == {"fit.gif", "fit.png", "run.npz", *strangers}


def test_a_ledger_moves_nothing_from_outside_its_folder(one):
    OUT.mkdir()
    Path("outside.txt").write_text("mine")
    (OUT / ledger.NAME).write_text(json.dumps({"run": "a", "files": {"../outside.txt": "b"}}))
    assert animate.publish(one, scene="fit", **SMALL).notes == []
    assert Path("outside.txt").exists()


def test_frames_of_another_run_move_and_strangers_among_them_stay(one, other):
    options = {"format": "png", "scene": "fit", "size": "200x120"}
    one.save("a.npz")
    animate.publish("a.npz", **options)
    Path("frames/a/fit/0099.png").write_text("mine")
    other.save("a.npz")
    animate.publish("a.npz", **options)
    assert top("frames/a") == {"fit/0000.png", "fit/0001.png", "fit/0099.png"}
    assert len(contents("frames/a/earlier/1/fit")) == 3


def test_a_file_called_earlier_is_refused_and_kept(one, other):
    animate.publish(one, scene="fit", **SMALL)
    (OUT / "earlier").write_text("mine")
    before = contents(OUT)
    with pytest.raises(animate.AnimateError, match="a file has that name"):
        animate.publish(other, scene="fit", **SMALL)
    assert contents(OUT) == before


def put(files, run, folder=OUT):
    with staging(folder) as scratch:
        for name, text in files.items():
            (scratch / name).parent.mkdir(exist_ok=True)
            (scratch / name).write_text(text)
        return install(scratch, list(files), folder, run)


def test_a_shorter_clip_of_the_same_run_drops_its_own_frames_and_keeps_an_edited_one():
    put({f"fit/{number}.png": "a" for number in range(3)}, "A")
    (OUT / "fit/2.png").write_text("edited")
    put({"fit/0.png": "b"}, "A")
    assert top() == {"fit/0.png"} and contents(OUT / "earlier") == {"1/fit/2.png": b"edited"}


@pytest.mark.parametrize("error", [PermissionError, KeyboardInterrupt])
@pytest.mark.parametrize("run", ["A", "B"])
def test_a_failure_at_any_move_changes_nothing(monkeypatch, run, error):
    put({"a.gif": "1", "b.gif": "1", "same.md": "1"}, "A")
    (OUT / "b.gif").write_text("edited")
    before, real = contents(OUT), Path.replace
    for failing in range(6):
        moves = iter(range(100))

        def replace(source, target, moves=moves, failing=failing):
            if next(moves) == failing:
                raise error
            return real(source, target)

        monkeypatch.setattr(Path, "replace", replace)
        with pytest.raises((animate.AnimateError, KeyboardInterrupt)):
            put({"a.gif": "2", "b.gif": "2", "same.md": "1"}, run)
        assert contents(OUT) == before


def test_many_jobs_at_once_leave_one_on_top_and_the_rest_whole():
    OUT.mkdir()
    jobs = [{f"{name}.gif": str(number) for name in range(20)} for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(put, jobs, "ABCDEF"))
    folders = [OUT, *(OUT / "earlier").iterdir()]
    held = [[each.read_text() for each in folder.glob("*.gif")] for folder in folders]
    assert sorted(held) == [[str(number)] * 20 for number in range(6)]


def test_the_lock_of_a_killed_job_is_taken_over():
    Path(".animate-lock").mkdir()
    os.utime(".animate-lock", (0, 0))
    with locked(Path()):
        assert Path(".animate-lock").stat().st_mtime > 0
    assert not list(Path().iterdir())


NAMES = st.sampled_from(["a.gif", "b.gif", "c.md", "f/0.png", "f/1.png"])
JOBS = st.tuples(st.sampled_from("ABC"), st.sets(NAMES, min_size=1), st.sampled_from("xy"))


@settings(max_examples=60)
@given(st.lists(JOBS | NAMES, max_size=8))
def test_in_any_order_of_jobs_and_edits_the_rule_holds(steps):
    shutil.rmtree(OUT, ignore_errors=True)
    precious = {}  # the last text that the user wrote at each moment, and each run's record
    for number, step in enumerate(steps):
        if isinstance(step, str):
            path = OUT / step
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists():
                precious.pop(path.read_text(), None)
            path.write_text(f"user {number}")
            precious[f"user {number}"] = step
            continue
        run, names, look = step
        files = {**dict.fromkeys(names, f"{run} {look}"), "run.npz": f"{run} record"}
        put(files, run)
        precious[f"{run} record"] = "run.npz"
        now = contents(OUT)
        assert set(precious) <= {text.decode() for text in now.values()}
        assert {now[name].decode().split()[0] for name in top()} <= {run, "user"}
        assert put(files, run) is None and contents(OUT) == now
