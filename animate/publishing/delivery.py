"""From an Order to files in their folders.

What draws is imported only once training is under way, so that neither waits for the other.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from animate.errors import AnimateError
from animate.files import staging
from animate.progress import Report
from animate.publishing import workers
from animate.publishing.order import Order
from animate.publishing.published import Published
from animate.style.look import Look

if TYPE_CHECKING:
    from animate.clip.quiz import Quiz
    from animate.model.comparison import Comparison
    from animate.model.run import Run
    from animate.publishing.batch import Batch
    from animate.publishing.job import Job

WORTH_KEEPING = 5  # seconds of training
INDEX = "index.html"


class Assignment(NamedTuple):
    order: Order
    make: Callable[[Report], "Run | Comparison"]  # called once the folders are known to be writable
    ask: Callable[["Run | Comparison", Look], "Quiz"] | None = None  # for a lesson


def deliver(assignment: Assignment, report: Report) -> Published:
    order, make, ask = assignment
    with _staged(order.folders) as scratch:
        start = time.monotonic()
        subject = workers.while_loading(make, report)
        precious = time.monotonic() - start > WORTH_KEEPING

        from animate.publishing.batch import Batch
        from animate.publishing.job import Job

        with ExitStack() as stack:
            if precious:
                stack.enter_context(_rescuing(subject, order.folder))
            job = Job(order, subject, ask(subject, order.look) if ask else None)
            batch = Batch(scratch)
            given_up = batch.write([job], [], report)
            return _installed(batch, job, given_up)


def deliver_course(course: Order, lessons: Mapping[str, Assignment], report: Report) -> Published:
    """Each lesson into its own folder, and one deck and one index page into the course's."""
    from animate.clip.deck import Talk
    from animate.clip.export import Export
    from animate.formats import FORMATS
    from animate.publishing import ledger, pages
    from animate.publishing.batch import Batch
    from animate.publishing.job import DECK, Job

    folders = [course.folder, *(each.order.folder for each in lessons.values())]
    with _staged(folders) as scratch:
        makers = [each.make for each in lessons.values()]
        subjects = workers.perform(
            makers, workers.start_method(0), lambda _, done: report("training", done)
        )
        jobs = {}
        for (name, (order, _, ask)), subject in zip(lessons.items(), subjects):
            assert ask
            jobs[name] = Job(order, subject, ask(subject, order.look), deck=False)

        title = course.look.title or course.look.say("course")
        talk = Talk([job.chapter for job in jobs.values()], title)
        limits = course.budget("pptx"), course.most_frames("pptx")
        deck = Export(talk, FORMATS["pptx"], course.folder, DECK, *limits)
        batch = Batch(scratch)
        notes = batch.write(list(jobs.values()), [deck], report)
        index = pages.index(
            title, {name: job.page() for name, job in jobs.items()}, DECK, course.look
        )
        batch.write_text(course.folder, INDEX, index)

        files, moved = batch.install(course.folder, ledger.fingerprint(*subjects))
        notes += [moved] if moved else []
        parts = {name: _installed(batch, job, []) for name, job in jobs.items()}
    for part in parts.values():
        files += part.files
        notes += part.notes
    return Published(subjects[0], files, notes, lessons=parts)


def _installed(batch: "Batch", job: "Job", given_up: list[str]) -> Published:
    from animate.publishing.ledger import fingerprint

    run, files, notes = fingerprint(job.subject), [], list(given_up)
    for folder in reversed(job.order.folders):
        new, moved = batch.install(folder, run)
        files += new
        if moved:
            notes.append(moved)
    return Published(job.subject, files, notes, job.quiz)


@contextmanager
def _staged(folders: Iterable[Path]) -> Iterator[dict[Path, Path]]:
    with ExitStack() as stack:
        yield {folder: stack.enter_context(staging(folder)) for folder in folders}


@contextmanager
def _rescuing(subject: "Run | Comparison", folder: Path) -> Iterator[None]:
    """A long training is not lost to Ctrl-C, or to a picture that turns out to be impossible."""
    try:
        yield
    except BaseException as error:
        from animate.publishing.folder import EARLIER
        from animate.publishing.ledger import run_name

        path = folder / EARLIER / f"unfinished-{run_name(subject)}.npz"
        with suppress(AnimateError):  # the first error says more
            subject.save(path)
            error.add_note(f"The run is kept: give {path} as the source.")
        raise
