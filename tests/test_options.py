from dataclasses import dataclass

import pytest

from animate import AnimateError
from animate.options import Group, option, pairs, text, whole


@dataclass(frozen=True)
class Example(Group):
    label: tuple = option((), pairs(text("NAME"), text(), 3), "")
    note: tuple = option((), pairs(whole(0, 999), text(), 3, ": "), "")


@pytest.mark.parametrize("given", ["a=b=c", ["a = b=c"], {"a": "b=c"}, (("a", "b=c"),)])
def test_a_pair_may_be_text_a_list_or_a_mapping(given):
    assert Example(label=given).label == (("a", "b=c"),)


def test_pairs_are_hashable_and_come_back_as_the_words_that_give_them():
    group = Example(label={"-a": "", "b": "c"}, note="500: at 12:30")
    assert group.arguments() == ["--label=-a=", "--label", "b=c", "--note", "500: at 12:30"]
    assert len({group, Example(label=["-a=", "b=c"], note={500: "at 12:30"})}) == 1


@pytest.mark.parametrize("given", ["ab", "=b", 5, [5], {"a": None}, ["a=1"] * 4])
def test_what_is_no_pair_is_refused(given):
    with pytest.raises(AnimateError, match="--label takes NAME=TEXT"):
        Example(label=given)
