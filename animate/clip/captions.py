"""What is said about a run, in alt text and in decks. Every number comes from the run."""

import numpy as np

from animate.model.comparison import Comparison, members
from animate.model.run import Run
from animate.style.look import Look
from animate.style.numbers import figure, share

_LEVEL = 1.03  # a loss within this multiple of the lowest is not clearly worse


def counted(count: int, noun: str) -> str:
    """In English: "1 row", "2,000 rows"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def result(subject: Run | Comparison, look: Look) -> str:
    """How training went, in the quantity that the loss scene draws."""
    if isinstance(subject, Comparison):
        each = (
            look.say("labelled", label=look.value(subject.key, label), text=result(run, look))
            for label, run in subject.items()
        )
        return look.sentences(*each)
    if subject.diverged is not None:
        return look.say("result.diverged", at=subject.diverged)
    own, last = subject.loss_tracks.own, subject.state()
    name = look.term(subject.about.loss_name or "")
    if own:
        key = "result.named" if name else "result.own"
    else:
        key = "result" if subject.classes is None else "result.classes"
    first, final = map(figure, loss_ends(subject))
    told = [look.say(key, name=name, first=first, last=final, **_length(last.iteration))]
    if (held := held_out_loss(subject)) is not None:
        told.append(look.say("result.held.own" if own else "result.held", loss=figure(held)))
    if last.accuracy is not None and last.holdout_accuracy is not None:
        shares = {"share": share(last.accuracy), "held": share(last.holdout_accuracy)}
        told.append(look.say("result.accuracy.held", **shares))
    elif last.accuracy is not None:
        told.append(look.say("result.accuracy", share=share(last.accuracy)))
    return look.sentences(*told)


def loss_ends(run: Run) -> tuple[float, float]:
    """The first and the last loss: the user's own where that is what is drawn."""
    losses = run.loss_tracks.training.values if run.loss_tracks.own else run.scores.loss
    known = losses[np.isfinite(losses)]
    return (float(known[0]), float(known[-1])) if len(known) else (0, 0)


def held_out_loss(run: Run) -> float | None:
    """The last, on the scale of the training loss."""
    track = run.loss_tracks.held_out
    if track is None:
        return None
    known = track.values[np.isfinite(track.values)]
    return float(known[-1]) if len(known) else None


def title(subject: Run | Comparison, look: Look) -> str:
    run = _first(subject)
    inputs, output = _names(run, look)
    if run.classes is not None:
        return look.say("deck.title.classes", classes=len(run.classes))
    if len(inputs) > 1:
        return look.say("deck.title.number", y=output)
    if (inputs[0], output) == ("x", "y") and run.about.hidden:
        return look.say("deck.title.curve")
    return look.say("deck.title", x=inputs[0], y=output)


def question(subject: Run | Comparison, look: Look) -> str:
    if isinstance(subject, Comparison):
        return look.say("deck.question.compare")
    return look.say("deck.question" if subject.classes is None else "deck.question.classes")


def headline(subject: Run | Comparison, look: Look) -> str:
    """The answer to `question`."""
    if isinstance(subject, Comparison):
        return _winner(subject, look)
    if subject.diverged is not None:
        return look.say("headline.diverged", at=subject.diverged)
    state = subject.state()
    for key, accuracy in (
        ("headline.accuracy.held", state.holdout_accuracy),
        ("headline.accuracy", state.accuracy),
    ):
        if accuracy is not None:
            return look.say(key, share=share(accuracy), **_length(state.iteration))
    first, last = loss_ends(subject)
    key = "headline.fell" if last < first else "headline.did not fall"
    return look.say(key, first=figure(first), last=figure(last), **_length(state.iteration))


def _winner(runs: Comparison, look: Look) -> str:
    """Only losses of one kind on the same points can be ranked, and a near tie has no winner."""
    first = _first(runs)
    alike = all(
        np.array_equal(run.x, first.x) and np.array_equal(run.y, first.y) for run in runs.values()
    )
    sound = {label: run for label, run in runs.items() if run.diverged is None}
    if not alike or not sound or any(run.loss_tracks.own for run in runs.values()):
        return look.say("headline.runs", count=len(runs))

    held = {label: loss for label, run in sound.items() if (loss := held_out_loss(run)) is not None}
    if len(held) == len(sound):
        losses, kind = held, ".held"
    else:
        losses, kind = {label: run.final_loss for label, run in sound.items()}, ""
    lowest = min(losses.values())
    best = [label for label, loss in losses.items() if loss <= _LEVEL * lowest]
    if len(best) > 1:
        about = figure(lowest, 2)
        return look.say(f"headline.level{kind}", count=len(best), runs=len(runs), loss=about)
    label = look.value(runs.key, best[0])
    return look.say(f"headline.best{kind}", label=label, loss=figure(lowest))


def setup(subject: Run | Comparison, look: Look) -> list[str]:
    """A sentence each on the data, what is compared, the network and the training.

    One that is not true of every run is left out.
    """
    first, *others = (_setup(run, look) for run in members(subject).values())
    shared = [line for line in first if all(line in each for each in others)]
    if isinstance(subject, Comparison):
        values = " / ".join(look.value(subject.key, label) for label in subject)
        shared.insert(1, look.say("setup.compare", count=len(subject), values=values))
    return shared


def _setup(run: Run, look: Look) -> list[str]:
    about, (inputs, output) = run.about, _names(run, look)
    lines = []
    if len(run.y) > 1:  # the solver of an equation may have one point, or none
        task = "setup.data" if run.classes is None else "setup.classes"
        key = {1: task, 2: f"{task}.two"}.get(len(inputs), f"{task}.many")
        counts = {"rows": len(run.y), "inputs": len(inputs), "classes": len(run.classes or ())}
        lines.append(look.say(key, x=inputs[0], x2=inputs[-1], y=output, **counts))
    if about.hidden == ():
        lines.append(look.say("setup.linear"))
    elif about.hidden and about.activation:
        key = "setup.layers" if len(about.hidden) > 1 else "setup.layer"
        lines.append(
            look.say(
                "setup.unit" if about.hidden == (1,) else key,
                layers=len(about.hidden),
                units=" + ".join(map(str, about.hidden)),
                activation=look.value("activation", about.activation),
            )
        )
    if about.optimizer and about.iterations:
        optimizer = look.value("optimizer", about.optimizer)
        lines.append(look.say("setup.training", optimizer=optimizer, **_length(about.iterations)))
    return lines


def _length(iterations: int) -> dict[str, int | str]:
    return {"iterations": iterations, "span": counted(iterations, "iteration")}


def _first(subject: Run | Comparison) -> Run:
    return next(iter(members(subject).values()))


def _names(run: Run, look: Look) -> tuple[list[str], str]:
    """The inputs' names and the output's, as the axes have them."""
    names = [look.called(each.name) for each in (*run.data.inputs, run.data.output)]
    if len(names) <= 3:  # the second axis is then the output, or the second input
        names[:2] = look.xlabel or names[0], look.ylabel or names[1]
    return names[:-1], names[-1]
