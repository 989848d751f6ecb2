import io
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import animate


def same(a, b):
    arrays = a.arrays()
    return (
        a.settings == b.settings
        and arrays.keys() == b.arrays().keys()
        and all(np.array_equal(each, getattr(b, name)) for name, each in arrays.items())
    )


def test_runs_and_comparisons_come_back_whole(compared):
    run = animate.train(holdout=0.2, iterations=20)
    run.save("run.npz")
    assert same(run, animate.load("run.npz"))
    compared.save("run.npz")
    again = animate.load("run.npz")
    assert list(again) == list(compared) and all(map(same, again.values(), compared.values()))
    assert again.settings == {"key": "learning_rate"}


def test_a_file_of_format_version_1_opens():
    run = animate.load(Path(__file__).with_name("version-1.npz"))
    assert run.iterations.tolist() == [0, 4] and run.holdout_x.shape == (2,)
    assert np.allclose(run.bias[-1] + run.weights[-1] @ run.activations[-1], run.fit[-1])
    assert len(animate.render(run, "network")) == 2


def rewrite(run, **changes):
    run.save("run.npz")
    with np.load("run.npz") as npz:
        arrays = {**npz, **changes}
    np.savez("run.npz", **arrays)


class Trap:
    def __reduce__(self):
        return Path("sprung").touch, ()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format_version": 2}, "newer animate"),
        ({"fit": np.zeros((2, 2))}, "damaged"),
        ({"loss": np.full(61, np.nan)}, "damaged"),
        ({"about": np.zeros(3)}, "damaged"),
        ({"x": np.array([Trap()])}, "damaged"),
    ],
)
def test_bad_files(short, refused, changes, cause):
    rewrite(short, **changes)
    assert cause in refused("run.npz") and not Path("sprung").exists()


def test_a_file_that_claims_a_huge_array(short, refused):
    short.save("run.npz")
    np.lib.format.write_array_header_1_0(
        header := io.BytesIO(), {"descr": "<f8", "fortran_order": False, "shape": (10**13,)}
    )
    with zipfile.ZipFile("run.npz", "a") as archive:
        archive.writestr("holdout_x.npy", header.getvalue())
    assert "damaged" in refused("run.npz")


@settings(max_examples=60)
@given(at=st.integers(0, 10**6), cut=st.booleans())
def test_damage_anywhere_is_noticed_or_harmless(at, cut):
    source = Path(__file__).with_name("version-1.npz")
    data = bytearray(source.read_bytes())
    at %= len(data)
    data[at] ^= 0x55
    Path("run.npz").write_bytes(data[:at] if cut else data)
    try:
        assert same(animate.load("run.npz"), animate.load(source))
    except animate.AnimateError as error:
        assert "run.npz" in str(error)
