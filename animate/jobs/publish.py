"""A whole command: which run it is about, and which folder that goes into."""

import functools
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from animate import lessons
from animate.data.options import DataOptions
from animate.errors import AnimateError
from animate.jobs import TRAINING
from animate.jobs.subjects import subject_of, table_path
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.options import flag
from animate.progress import Report
from animate.publishing.delivery import Assignment, deliver, deliver_course
from animate.publishing.order import Order
from animate.publishing.published import Published

WORTH_REHEARSING = 1  # seconds of training


def publish(source: Any, options: Mapping[str, Any], report: Report) -> Published:
    given = {name: value for name, value in options.items() if value is not None}
    names = lessons.LessonOptions.pick(given).chosen
    if names and source is not None:
        raise AnimateError("A --lesson has its own data. Leave out either it or your file.")
    if len(names) > 1:
        return _course(names, given, report)
    if names:
        return deliver(_lesson(names[0], given), report)
    return deliver(_assignment(source, given), report)


def _assignment(source: Any, given: dict[str, Any]) -> Assignment:
    if source is None:
        dataset = DataOptions.pick(given).dataset
        return _training(dataset or "sine", None, given)
    if isinstance(source, str | os.PathLike):
        table = table_path(source, "publish()" if source else "SOURCE")
        name = "stdin" if table == "-" else Path(table).stem.strip(".") or "table"
        if Path(table).suffix.lower() != ".npz":
            return _training(name, table, given)
        order = _order_without_training(name, given)
        return Assignment(order, functools.partial(_load, table))

    from animate.publishing.ledger import run_name

    subject = subject_of(source)
    order = _order_without_training(run_name(subject), given)
    return Assignment(order, lambda report: subject)


def _lesson(name: str, given: dict[str, Any]) -> Assignment:
    lesson = lessons.find(name)
    changes = {**given, "at": None}
    words = [word for group in TRAINING for word in group.pick(changes).arguments()]
    assignment = _training(name, None, lesson.settings(given), ["--lesson", name, *words])
    return assignment._replace(ask=lesson.quiz)


def _course(names: Sequence[str], given: dict[str, Any], report: Report) -> Published:
    course = Order("lessons", given)
    if course.look.transparent:
        raise AnimateError(
            "Several lessons make a deck, which has no clean transparency. "
            "Use --transparent with one --lesson at a time."
        )
    shared = {name: value for name, value in given.items() if name != "title"}
    assignments = {name: _lesson(name, {**shared, "out": course.folder / name}) for name in names}
    return deliver_course(course, assignments, report)


def _training(
    name: str, source: str | None, given: dict[str, Any], lesson: Sequence[str] = ()
) -> Assignment:
    for group in TRAINING:
        group.pick(given)
    order = Order(name, given, private=source is not None, lesson=lesson)
    if order.iterations:
        given = {**given, "at": order.iterations}
    return Assignment(order, functools.partial(_train, source, given, order))


def _order_without_training(name: str, given: dict[str, Any]) -> Order:
    for group in TRAINING:
        for option in group.names():
            if option in given and option != "at":
                raise AnimateError(
                    f"{flag(option)} is for training, and this run is already trained. "
                    "Leave it out."
                )
    return Order(name, given, private=True)


def _train(source: Any, given: dict[str, Any], order: Order, report: Report) -> Run | Comparison:
    from animate.training import experiment

    plan = experiment.plan(source, given)
    if plan.seconds > WORTH_REHEARSING:
        from animate.publishing.rehearsal import rehearse

        rehearse(order, plan.rehearse())
    return plan.conduct(report)


def _load(path: str, report: Report) -> Run | Comparison:
    from animate.model.storage import load

    return load(path)
