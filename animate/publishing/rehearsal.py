"""A job tried on a few iterations, so that what it cannot do is refused before a long training."""

import copy
from dataclasses import replace

from animate.clip.options import spell_bytes
from animate.errors import AnimateError
from animate.files import staging
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.publishing.batch import RUN
from animate.publishing.folder import check_room
from animate.publishing.job import Job
from animate.publishing.order import Order

# The smallest file of the real run has other curves in it. Its size lies between these multiples
# of the rehearsal's.
_AT_LEAST, _AT_MOST = 0.6, 2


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
    budget = order.output.max_size
    if budget is None:
        return
    with staging(order.folder) as scratch:
        least, name = max(
            (each.least(scratch / f"{number}{each.format.suffix}"), each.name)
            for number, each in enumerate(exports)
        )
    if budget < _AT_LEAST * least:
        raise AnimateError(
            f"{name} cannot be made as small as {spell_bytes(budget)}. "
            f"A size that can be met is --max-size {spell_bytes(_AT_MOST * least)}."
        )
