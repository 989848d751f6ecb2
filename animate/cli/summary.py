"""What is told at the end: as lines for a person, or as facts for a program."""

from itertools import groupby
from typing import TYPE_CHECKING, Any

from animate.clip.options import spell_bytes
from animate.model.comparison import members
from animate.model.run import Run
from animate.options import spell
from animate.style.numbers import figure

if TYPE_CHECKING:
    from animate.publishing.job import Published

_CHOSEN = ("hidden", "activation", "optimizer", "learning_rate", "init", "batch", "seed")


def facts(published: "Published") -> dict[str, Any]:
    """In a comparison the top level describes the first run, and `runs` describes each."""
    runs = {label: _facts(run) for label, run in members(published.subject).items()}
    return {
        "files": [str(path) for path in published.files],
        **next(iter(runs.values())),
        **({"runs": runs} if len(runs) > 1 else {}),
        **(published.quiz._asdict() if published.quiz else {}),
        "notes": published.notes,
    }


def _facts(run: Run) -> dict[str, Any]:
    held, settings = 0 if run.holdout_x is None else len(run.holdout_x), run.settings
    return {
        "rows": len(run.x) + held,
        "held_out": held,
        "skipped": settings.get("skipped", 0),
        "x": settings.get("xlabel", "x"),
        "y": settings.get("ylabel", "y"),
        "final_loss": run.final_loss,
        "iterations": int(run.iterations[-1]),
        "snapshots": len(run.iterations),
        "diverged": run.diverged,
        **{name: settings[name] for name in _CHOSEN if name in settings},
    }


def lines(published: "Published") -> list[str]:
    runs = members(published.subject)
    told = list(dict.fromkeys(map(_data, runs.values())))
    told += [(f"{label}: " if label else "") + _training(run) for label, run in runs.items()]
    told += published.quiz or ()
    for folder, group in groupby(published.files, key=lambda path: path.parent):
        paths = list(group)
        if paths[0].name == "0000.png":
            told.append(f"Wrote {len(paths):,} frames into {folder}")
        else:
            told.append(
                f"Wrote into {folder}: "
                + ", ".join(f"{path.name} ({spell_bytes(path.stat().st_size)})" for path in paths)
            )
    return told


def _data(run: Run) -> str:
    each = _facts(run)
    held = f", {each['held_out']:,} of them held out" if each["held_out"] else ""
    rows = f"{each['rows']:,} rows used{held}, {each['skipped']:,} skipped"
    return f"Data: x is {each['x']!r} and y is {each['y']!r}; {rows}."


def _training(run: Run) -> str:
    settings = run.settings
    first, last = (figure(each).replace("−", "-") for each in run.fit_loss[[0, -1]])
    end = f"loss {first} to {last} in {run.iterations[-1]:,} iterations"
    if run.diverged is not None:
        end = f"diverged at iteration {run.diverged:,}; lower the learning rate"
    if not set(_CHOSEN) <= settings.keys():
        return f"Recorded: {end}."
    rate = f"{settings['learning_rate']:g}" + ("" if settings.get("classic") else " decaying")
    batch = "" if settings["batch"] == len(run.x) else f", batches of {settings['batch']}"
    return (
        f"Trained {spell(settings['hidden'])} {settings['activation']} units (init "
        f"{settings['init']}, "
        f"{settings['optimizer']} at {rate}{batch}): {end}."
    )
