import io
import json
import zipfile
from dataclasses import fields, is_dataclass
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import animate

RELEASED = Path(__file__).with_name("released") / "1-held-out.npz"


def same(a, b):
    if is_dataclass(a):
        return all(same(getattr(a, each.name), getattr(b, each.name)) for each in fields(a))
    if isinstance(a, tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, np.ndarray):
        return a.dtype == b.dtype and np.array_equal(a, b, equal_nan=True)
    return a == b


def recorded():
    model, x = [0.0], np.linspace(0, 1, 5)
    recorder = animate.Recorder(x, x, lambda x: model[0] * x, truth=np.sin, band=np.cos)
    for model[0] in (1, np.pi, 2):
        recorder.step(np.nan if model[0] == 1 else model[0], validation_loss=1)
    return recorder.run


@pytest.mark.parametrize(
    "make",
    [
        lambda: animate.train(holdout=0.2, iterations=20),
        lambda: animate.train(dataset="moons", iterations=20),
        lambda: animate.train(np.eye(6), list("鳥鳥鳥bcc"), iterations=20),
        recorded,
    ],
)
def test_a_run_comes_back_whole(make):
    run = make()
    run.save("run.npz")
    assert same(run, animate.load("run.npz"))


def test_a_comparison_comes_back_whole(compared):
    compared.save("run.npz")
    again = animate.load("run.npz")
    assert list(again) == list(compared) and all(map(same, again.values(), compared.values()))
    assert again.key == "learning_rate"


def test_the_default_run_is_small(classic):
    classic.save("run.npz")
    assert Path("run.npz").stat().st_size < 300_000


def test_a_tilde_is_the_home_folder(short, monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    short.save("~/a.npz")
    assert Path("home/a.npz").exists() and not Path("~").exists()
    assert same(short, animate.load("~/a.npz"))


@pytest.mark.parametrize("path", [None, 3, ""])
def test_what_is_no_path(short, path):
    for use in (short.save, animate.load):
        with pytest.raises(animate.AnimateError):
            use(path)


def contents(path):
    with np.load(path) as npz:
        return dict(npz)


class Trap:
    def __reduce__(self):
        return Path("sprung").touch, ()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format_version": 3}, "newer animate"),
        ({"history.parameters": np.zeros((2, 2))}, "history.parameters has shape"),
        ({"track.values": np.full(61, np.nan)}, "track is not finite"),
        ({"about": np.zeros(3)}, "damaged"),
        ({"data.x": np.array([Trap()])}, "damaged"),
    ],
)
def test_bad_files(short, refused, changes, cause):
    short.save("run.npz")
    np.savez("run.npz", **{**contents("run.npz"), **changes})
    assert cause in refused("run.npz") and not Path("sprung").exists()


def places(tree):
    """Each container in some JSON, with each of its keys."""
    if isinstance(tree, dict | list):
        for key in list(tree) if isinstance(tree, dict) else range(len(tree)):
            yield tree, key
            yield from places(tree[key])


def damaged(arrays):
    """The file with each array missing, and then with each field missing or null."""
    for missing in arrays:
        yield {key: array for key, array in arrays.items() if key != missing}
    text = arrays["about"].tobytes()
    for number, _ in enumerate(places(json.loads(text))):
        for null in (False, True):
            about = json.loads(text)
            container, key = list(places(about))[number]
            if null:
                container[key] = None
            else:
                del container[key]
            yield {**arrays, "about": np.frombuffer(json.dumps(about).encode(), np.uint8)}


@pytest.mark.parametrize("version", [1, 2])
def test_any_field_missing_or_null_is_refused_or_can_be_drawn(version):
    animate.load(RELEASED).save("2.npz")
    refusals = 0
    for arrays in damaged(contents(RELEASED if version == 1 else "2.npz")):
        np.savez("run.npz", **arrays)
        try:
            run = animate.load("run.npz")
        except animate.AnimateError as error:
            refusals += 1
            assert "run.npz is damaged" in str(error)
        else:
            assert animate.render(run, "overview").alt and repr(run)
    assert refusals > 30


def test_a_file_that_claims_a_huge_array(short, refused):
    short.save("run.npz")
    arrays = contents("run.npz")
    del arrays["data.x"]
    np.savez("run.npz", **arrays)
    np.lib.format.write_array_header_1_0(
        header := io.BytesIO(), {"descr": "<f8", "fortran_order": False, "shape": (10**13,)}
    )
    with zipfile.ZipFile("run.npz", "a") as archive:
        archive.writestr("data.x.npy", header.getvalue())
    assert "damaged" in refused("run.npz")


@settings(max_examples=60)
@given(at=st.integers(0, RELEASED.stat().st_size - 1), cut=st.booleans())
def test_damage_anywhere_is_noticed_or_harmless(at, cut):
    data = bytearray(RELEASED.read_bytes())
    data[at] ^= 0x55
    Path("run.npz").write_bytes(data[:at] if cut else data)
    try:
        assert same(animate.load("run.npz"), animate.load(RELEASED))
    except animate.AnimateError as error:
        assert "run.npz" in str(error)
