"""What is said about a run, in alt text and in decks. Every number comes from the run."""

from typing import Any

from animate.model.comparison import Comparison, members
from animate.model.run import Run
from animate.options import spell
from animate.scenes.facts import axis_labels
from animate.style.look import Look
from animate.style.numbers import figure


def result(subject: Run | Comparison, look: Look) -> str:
    if isinstance(subject, Comparison):
        key = subject.settings.get("key")
        each = (
            look.say("labelled", label=look.value(key, label), text=result(run, look))
            for label, run in subject.items()
        )
        return look.sentences(*each)
    if subject.diverged is not None:
        return look.say("result.diverged", at=subject.diverged)
    first, last, held = (
        figure(subject.fit_loss[0]),
        figure(subject.final_loss),
        subject.holdout_loss,
    )
    return look.sentences(
        look.say("result", iterations=int(subject.iterations[-1]), first=first, last=last),
        "" if held is None else look.say("result.held", loss=figure(held[-1])),
    )


def setup(subject: Run | Comparison, look: Look) -> list[str]:
    """The data, the network and the training, a line each. What differs between runs is marked."""
    facts = [_facts(run, look) for run in members(subject).values()]
    shared = {
        name: value if all(each.get(name) == value for each in facts) else look.say("varies")
        for name, value in facts[0].items()
    }
    keys = ("data", "network", "training", "loss") if "hidden" in shared else ("data", "model")
    lines = [look.say(f"setup.{key}", **shared) for key in keys]
    if isinstance(subject, Comparison):
        labels = (look.value(subject.settings.get("key"), label) for label in subject)
        lines.append(look.say("setup.compare", values=" / ".join(labels)))
    return lines


def _facts(run: Run, look: Look) -> dict[str, Any]:
    settings, (x, y) = run.settings, axis_labels(run, look)
    facts = {"rows": len(run.x), "x": x or "x", "y": y or "y", "model": settings.get("model", "?")}
    if {"hidden", "activation", "optimizer", "learning_rate", "iterations"} <= settings.keys():
        facts.update(
            {name: look.value(name, settings[name]) for name in ("activation", "optimizer")},
            hidden=" + ".join(map(str, settings["hidden"])),
            rate=spell(settings["learning_rate"]),
            iterations=settings["iterations"],
        )
    return facts
