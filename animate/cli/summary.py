"""What is told at the end: as lines for a person, or as facts for a program."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from animate.clip.captions import counted, held_out_loss, loss_ends
from animate.clip.options import spell_bytes
from animate.model.comparison import Comparison, members
from animate.model.run import Run
from animate.options import flag
from animate.publishing.published import Published
from animate.scenes.counter import loss_name
from animate.style.numbers import figure, share

_CHOSEN = ("hidden", "activation", "optimizer", "learning_rate", "init", "batch", "l2", "seed")
_SETTLED = 1000  # iterations, before which the classic fit misses much else too
_NAMED = 4  # inputs, of which more are only counted


def as_json(published: Published) -> str:
    return json.dumps(_all_facts(published))


def _all_facts(published: Published) -> dict[str, Any]:
    """The top level describes the first run. `runs` and `lessons` describe each of several."""
    runs = {label: _facts(run) for label, run in members(published.subject).items()}
    told = {"files": [str(path) for path in published.files], **next(iter(runs.values()))}
    if len(runs) > 1:
        told["runs"] = runs
    if quiz := published.quiz:
        told.update(question=quiz.question, headline=quiz.headline, answer=quiz.answer)
    if published.lessons:
        told["lessons"] = {name: _all_facts(each) for name, each in published.lessons.items()}
    return {**told, "notes": published.notes}


def _facts(run: Run) -> dict[str, Any]:
    data, last = run.data, run.state()
    held = 0 if data.holdout_y is None else len(data.holdout_y)
    inputs, scales = [each.name for each in data.inputs], [each.scale for each in data.inputs]
    optional = {
        "holdout_loss": last.holdout_loss,
        "classes": run.classes and [_plain(each) for each in run.classes],
        "accuracy": last.accuracy,
        "holdout_accuracy": last.holdout_accuracy,
        **{name: getattr(run.about, name) for name in _CHOSEN},
    }
    return {
        "rows": len(data.y) + held,
        "held_out": held,
        "skipped": data.skipped,
        "x": inputs[0] if len(inputs) == 1 else inputs,
        "y": data.output.name,
        "xscale": scales[0] if len(scales) == 1 else scales,
        "task": "regress" if run.classes is None else "classify",
        "final_loss": _plain(run.final_loss),
        "iterations": int(run.iterations[-1]),
        "snapshots": len(run.iterations),
        "diverged": run.diverged,
        **{name: _plain(value) for name, value in optional.items() if value is not None},
        "remarks": [*data.remarks, *run.about.remarks],
    }


def _plain(value: Any) -> Any:
    """JSON has no NaN, and no dates or other objects that a class may be labelled with."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if isinstance(value, int | str | list | tuple) else str(value)


def lines(published: Published) -> list[str]:
    if published.lessons:
        told = [
            f"{name}: {each.quiz.headline}" for name, each in published.lessons.items() if each.quiz
        ]
        return [*told, *_written(published.files)]
    subject, runs = published.subject, members(published.subject)
    key = ""
    if isinstance(subject, Comparison) and subject.key:
        key = flag(subject.key).removeprefix("--") + "="
    told = [line for run in runs.values() for line in (_data(run), *run.data.remarks)]
    for label, run in runs.items():
        start = f"{key}{label}: " if label else ""
        told += [start + line for line in (_training(run), *run.about.remarks)]
    if published.quiz:
        told += [published.quiz.question, published.quiz.answer]
    elif isinstance(subject, Run) and _misses_the_trough(subject):
        told.append("The fit misses the right-hand trough. --lesson tail shows why, and the cure.")
    return [*dict.fromkeys(told), *_written(published.files)]


def _data(run: Run) -> str:
    each, names = _facts(run), [repr(each.name) for each in run.data.inputs]
    x = ", ".join(names) if len(names) <= _NAMED else f"{len(names):,} columns"
    classes = f", with {len(run.classes)} classes" if run.classes else ""
    held = f", {each['held_out']:,} of them held out" if each["held_out"] else ""
    rows = f"{counted(each['rows'], 'row')} used{held}, {each['skipped']:,} skipped"
    return f"Data: x is {x} and y is {each['y']!r}{classes}; {rows}."


def _training(run: Run) -> str:
    about = run.about
    if about.optimizer is None or about.learning_rate is None:
        return f"Recorded: {_outcome(run)}."
    rate = f"{about.learning_rate:.3g}"
    if not (about.rate_fixed or about.classic):  # an older classic run records only the latter
        rate = f"up to {rate}"
    how = [f"{about.optimizer} at {rate}"]
    if about.hidden:
        how.insert(0, f"init {about.init}")
    if about.batch and about.batch != len(run.y):
        how.append(f"batches of {about.batch}")
    if about.l2 and not about.l2_auto:  # a remark tells of one that was chosen
        how.append(f"l2 {about.l2:.3g}")
    return f"Trained {_network(run)} ({', '.join(how)}): {_outcome(run)}."


def _network(run: Run) -> str:
    hidden, unit = run.about.hidden, f"{run.about.activation} unit"
    if not hidden:
        return "a linear regression" if run.classes is None else "a logistic regression"
    if len(hidden) == 1:
        return counted(hidden[0], unit)
    return f"{len(hidden)} layers of {' + '.join(map(str, hidden))} {unit}s"


def _outcome(run: Run) -> str:
    if run.diverged is not None:
        return f"diverged at iteration {run.diverged:,}"
    state, (first, last) = run.state(), map(_figure, loss_ends(run))
    name = run.about.loss_name if run.loss_tracks.own else loss_name(run)
    parts = [f"{name or 'loss'} {first} to {last} in {counted(state.iteration, 'iteration')}"]
    if (held := held_out_loss(run)) is not None:
        scaled = "" if run.loss_tracks.own else f" (scaled to {len(run.y):,} rows)"
        parts.append(f"held-out loss {_figure(held)}{scaled}")
    if state.accuracy is not None:
        parts.append(f"accuracy {share(state.accuracy)}")
    if state.holdout_accuracy is not None:
        parts.append(f"held-out accuracy {share(state.holdout_accuracy)}")
    return ", ".join(parts)


def _figure(value: float) -> str:
    return figure(value).replace("−", "-")


def _misses_the_trough(run: Run) -> bool:
    """Whether a fit of the classic sine climbs less than half as far as it should after 3π/2."""
    if not run.about.classic or run.truth is None or len(run.data.inputs) > 1:
        return False
    if run.iterations[-1] < _SETTLED:
        return False
    fit = run.state().grid[:, 0]
    trough = int(np.argmin(run.truth))
    return bool(fit[-1] - fit[trough] < (run.truth[-1] - run.truth[trough]) / 2)


def _written(files: Sequence[Path]) -> Iterator[str]:
    for folder, group in groupby(files, key=lambda path: path.parent):
        paths = list(group)
        if paths[0].stem.isdecimal():
            yield f"Wrote {counted(len(paths), 'frame')} into {folder}"
        else:
            sizes = (f"{path.name} ({spell_bytes(size)})" for path, size in _sizes(paths))
            yield f"Wrote into {folder}: {', '.join(sizes)}"


def _sizes(paths: Sequence[Path]) -> Iterator[tuple[Path, int]]:
    for path in paths:
        with suppress(FileNotFoundError):  # another job may have moved it into earlier/ already
            yield path, path.stat().st_size
