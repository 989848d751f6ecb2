"""A job tried on a few iterations, so that what it cannot do is refused before a long training."""

import copy
from dataclasses import replace

from animate.clip.budget import over_budget
from animate.clip.export import largest_least
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.publishing.batch import RUN
from animate.publishing.folder import check_room
from animate.publishing.job import Job
from animate.publishing.order import Order

# The smallest file of the real run has other curves in it. Its size has been seen at 0.8 to
# 2.1 times the rehearsal's, and is taken to lie between these multiples.
_AT_LEAST, _AT_MOST = 0.5, 3


def rehearse(order: Order, subject: Run | Comparison) -> None:
    """`subject` has the real run's data and network, and only its first iterations."""
    order = copy.copy(order)
    order.at = (0,) if order.at else ()
    notes = [(0, text) for _, text in order.playback.note]
    order.playback = replace(order.playback, note=tuple(notes))
    exports = Job(order, subject).exports
    check_room(order.folder, RUN)
    for export in exports:
        check_room(export.folder, export.name)
    if budget := order.output.max_size:
        least, name = largest_least(exports)
        if budget < _AT_LEAST * least:
            raise over_budget(name, budget, _AT_MOST * least)
