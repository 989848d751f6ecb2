"""A reader can rebuild the fit from the tables alone."""

import csv
from datetime import date, datetime
from pathlib import Path

import numpy as np
import pytest

import animate

QUICK = {"iterations": 30, "every": 10}
FUNCTIONS = {
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
    "tanh": np.tanh,
    "linear": lambda z: z,
    "softmax": lambda z: np.exp(z) / np.exp(z).sum(axis=1, keepdims=True),
}


def tables(subject, **options):
    files = animate.publish(subject, format="csv", scene="loss", size="200x120", **options).files
    return {
        path.stem: list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
        for path in files
        if path.suffix == ".csv"
    }


def column(rows, heading):
    return np.array([float(row[heading]) for row in rows])


def rebuilt(weights, fit):
    """The outputs (N, K), worked out as the manual says."""
    values = {name: column(fit, name) for name in fit[0] if f"weight from {name}" in weights[0]}
    *hidden, _ = dict.fromkeys(row["layer"] for row in weights)
    units = []
    for layer in hidden:
        units = [row for row in weights if row["layer"] == layer]
        values = {
            f"unit {row['unit']}": FUNCTIONS[row["activation"]](summed(row, values))
            for row in units
        }
    outputs = [row for row in weights if row["layer"] == "output"]
    for row in outputs:
        row.update({f"weight from unit {u['unit']}": u[f"weight to {row['unit']}"] for u in units})
    sums = np.column_stack([summed(row, values) for row in outputs])
    return FUNCTIONS[outputs[0]["activation"]](sums)


def summed(row, values):
    return float(row["bias"]) + sum(float(row[f"weight from {k}"]) * v for k, v in values.items())


@pytest.mark.parametrize("hidden", [0, 4, (3, 5, 2)])
def test_a_curve(hidden):
    x = np.linspace(100, 300, 20)
    run = animate.train(x, 1e3 * np.sin(x / 50), hidden=hidden, activation="tanh", **QUICK)
    found = tables(run)
    assert rebuilt(found["weights"], found["fit"])[:, 0] == pytest.approx(run.fit[-1])
    assert column(found["fit"], "fit") == pytest.approx(run.fit[-1])
    assert column(found["loss"], "loss") == pytest.approx(run.loss)


def test_a_log_axis_gives_the_column_that_the_weights_act_on():
    run = animate.train(np.logspace(0, 6, 20), np.arange(20.0), xscale="log", **QUICK)
    found = tables(run)
    assert column(found["fit"], "log10 of x") == pytest.approx(np.log10(run.grid))
    assert rebuilt(found["weights"], found["fit"])[:, 0] == pytest.approx(run.fit[-1])


def test_dates_are_dates_and_days():
    days = np.arange("2024-01-01", "2024-01-21", dtype="datetime64[D]")
    found = tables(animate.train(days, np.arange(20.0) ** 2, **QUICK))
    first = found["fit"][0]
    assert datetime.fromisoformat(first["x"]) == datetime(2024, 1, 1)
    assert float(first["x (days since 1970-01-01)"]) == (date(2024, 1, 1) - date(1970, 1, 1)).days
    assert rebuilt(found["weights"], found["fit"])[:, 0] == pytest.approx(
        column(found["fit"], "fit")
    )


@pytest.mark.parametrize(("inputs", "labels"), [(1, "ab"), (2, "abc"), (4, "ab")])
def test_classes(inputs, labels):
    x = np.random.default_rng(0).normal(50, 9, (30, inputs))
    run = animate.train(x, list(labels * 30)[:30], holdout=0.2, **QUICK)
    found = tables(run)
    chances = rebuilt(found["weights"], found["fit"])
    assert chances[:, -1] == pytest.approx(column(found["fit"], f"P({labels[-1]})"))
    assert float(found["loss"][-1]["accuracy"]) == run.accuracy[-1]
    if inputs > 1:
        trained = [row for row in found["fit"] if row["held out"] == "0"]
        assert np.mean([row["fit"] == row["y"] for row in trained]) == run.accuracy[-1]
        assert len(found["fit"]) == 30


def test_a_comparison_has_each_run_under_its_label():
    runs = animate.train(compare="hidden=2,[2,3]", **QUICK)
    found = tables(runs, at=10)
    for label, run in runs.items():
        own = {name: [row for row in rows if row["run"] == label] for name, rows in found.items()}
        assert rebuilt(own["weights"], own["fit"])[:, 0] == pytest.approx(run.fit[-1])
        assert column(own["fit"], "fit at 10") == pytest.approx(run.fit[1])


def test_a_model_whose_weights_are_unknown_has_no_table_of_them():
    x, weight = np.linspace(0, 1, 5), np.zeros(1)
    recorder = animate.Recorder(x, x, lambda x: weight * np.ravel(x) ** 2, every=1)
    for _ in range(3):
        weight += 0.25
        recorder.step()
    found = tables(recorder.run)
    assert set(found) == {"loss", "fit"}
    assert column(found["fit"], "fit") == pytest.approx(0.75 * column(found["fit"], "x") ** 2)


def test_users_text_stays_text():
    rows = [["=1+1", "fit", "@種"], *([n, n * n % 7, "+-"[n % 2] + 'a,"b"c'] for n in range(12))]
    with Path("a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    tables(animate.train("a.csv", x="1,2", y=3, **QUICK), out="out")
    assert Path("out/fit.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    heading, first, *_ = csv.reader(Path("out/fit.csv").read_text("utf-8-sig").splitlines())
    assert heading[:4] == ["'=1+1", "fit", "'@種", "fit"]
    assert first[:3] == ["0.0", "0.0", '\'+a,"b"c']
