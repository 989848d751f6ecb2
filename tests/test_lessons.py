from pathlib import Path

import numpy as np
import pptx
import pytest

import animate
from animate.lessons import LESSONS, find
from animate.style.look import Look


@pytest.mark.parametrize("name", [name for name in LESSONS if find(name).holds])
def test_the_claim_holds_on_the_default_seed_and_on_most(name):
    lesson = find(name)
    held = [
        lesson.holds(lesson.measure(animate.train(seed=seed, **lesson.options)))
        for seed in range(1, 6)
    ]
    assert held[0] and sum(held) >= 4


def test_shared_bias_is_no_better_over_100_seeds():
    exact, shared = np.array(
        [
            [
                run.final_loss
                for run in animate.train(seed=seed, every=3000, **find("gradient").options).values()
            ]
            for seed in range(100)
        ]
    ).T
    assert (
        shared[1] < exact[1]
        and 40 <= (shared < exact).sum() <= 60
        and shared.max() > 2 * exact.max()
    )


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_writes_its_question_and_answer(cli, name, lang):
    told = cli("--lesson", name, "--lang", lang, "--iterations", 12)
    page = Path("gallery", name, "lesson.md").read_text("utf-8")
    assert told["question"] in page and told["answer"] in page and ".gif)" in page
    assert any(c.isdigit() for c in told["answer"]) and ("。" in told["answer"]) == (lang == "ja")


def test_a_moral_is_not_drawn_from_a_run_that_does_not_bear_it_out():
    lesson = find("overfitting")
    answer = lesson.answer(animate.train(**{**lesson.options, "iterations": 3}), Look())
    assert "does not show the usual pattern" in answer and lesson.moral[0] not in answer


def test_the_deck_asks_before_it_answers(cli):
    told = cli("--lesson", "symmetry", "--format", "pptx", "--iterations", 12, "--size", "320x180")
    slides = list(pptx.Presentation(told["files"][0]).slides)
    assert [slides[at].shapes.title.text for at in (1, -1)] == ["What will happen?", "The answer"]
    assert [slides[at].placeholders[1].text for at in (1, -1)] == [told["question"], told["answer"]]
