"""The key to points that no model has judged yet."""

from animate.marks.legend import Entry
from animate.scenes.planes.key import Item
from animate.scenes.planes.subject import Subject


def data_key(subject: Subject) -> list[Item]:
    wrong = subject.look.say("planes.wrong")
    items = [*subject.names(), *subject.notes()]
    return [item for item in items if not (isinstance(item, Entry) and item.text == wrong)]
