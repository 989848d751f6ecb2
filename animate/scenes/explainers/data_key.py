"""The key to points that no model has judged yet."""

from animate.scenes.planes.key import Item
from animate.scenes.planes.subject import Subject


def data_key(subject: Subject) -> list[Item]:
    """It leaves out a key's first note on classes, which explains the rings of wrong points."""
    return [*subject.names(), *subject.notes()[1 if subject.classes else 0 :]]
