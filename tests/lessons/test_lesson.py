"""A lesson's words, and the options that it takes."""

import json
import re
from pathlib import Path

import pytest

from animate.errors import AnimateError
from animate.lessons import LESSONS, find
from animate.model.comparison import members
from animate.style.look import Look


@pytest.mark.parametrize("name", LESSONS)
def test_the_words_are_whole_and_short_enough_for_a_slide(taught, name):
    for lang, stop, most in (("en", ".", 100), ("ja", "。", 50)):
        quiz = find(name).quiz(taught(name), Look(lang=lang))
        assert quiz.headline.endswith(stop) and stop not in quiz.headline[:-1]
        assert len(quiz.headline) <= most and len(quiz.finding) <= 2 * most
        assert quiz.question[-1] in "?？" and re.search(r"\d", quiz.finding)
        texts = [quiz.title, quiz.ending.hint, quiz.answer, quiz.pointing]
        for text in [*texts, *(pointer.text for pointer in quiz.ending.pointers)]:
            assert bool(re.search("[ぁ-ん]", text)) == (lang == "ja"), text


def test_no_two_lessons_would_give_a_slide_the_same_title():
    titles = [
        title
        for lesson in map(find, LESSONS)
        for phrase in (lesson.title, lesson.hint, lesson.headline)
        for title in phrase
    ]
    assert len(set(titles)) == len(titles)


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_lesson_writes_its_question_its_clip_and_its_answer(cli, lang):
    told = cli("--lesson", "line", "--lang", lang, "--seed", 2, "--snapshots", 3)
    page = Path("gallery/line/lesson.md").read_text("utf-8")
    assert told["seed"] == 2 and told["headline"] == Look(lang=lang).say(find("line").headline)
    assert all(told[part] in page for part in ("question", "headline", "answer"))
    assert "(landscape.gif)" in page and Path("gallery/line/landscape.gif").is_file()


def test_a_default_gives_way_to_the_user(taught):
    run = taught("overfitting", l2=0.5, iterations=40, every=10)
    assert run.about.l2 == 0.5 and run.iterations.tolist() == [0, 10, 20, 30, 40]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--lesson overfitting --holdout 0", "sets --holdout itself"),
        ("--lesson line --compare seed=1,2", "sets --compare itself"),
        ("--lesson width --hidden 5", "--hidden is also varied"),
        ("--lesson tail --dataset moons --iterations 5", "about a curve of one input"),
        ("--lesson line --function x1*x2", "about a curve of one input"),
        ("--lesson symmetry --hidden 0", "needs hidden units"),
    ],
)
def test_an_option_that_would_undo_the_experiment_is_refused(refused, words, message):
    assert message in refused(*words.split())


@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.parametrize(
    "given",
    [
        {"iterations": 1},
        {"samples": 2},
        {"function": "0*x", "noise": 0},
        {"hidden": "5,5"},
        {"holdout": 0.5, "beyond": 2},
    ],
    ids=json.dumps,
)
def test_odd_options_give_true_numbers_or_a_refusal(taught, name, given):
    try:
        quiz = find(name).quiz(taught(name, **{"iterations": 20, **given}), Look())
    except AnimateError as error:
        assert re.search(r"--[a-z]", str(error))
    else:
        assert not re.search(r"\b(nan|inf)\b", quiz.answer)
        assert bool(quiz.ending.pointers) == (quiz.headline == find(name).headline[0])


@pytest.mark.parametrize(
    ("name", "given"), [("gradient", {"samples": 500}), ("overfitting", {"optimizer": "sgd"})]
)
def test_a_lessons_rate_is_not_forced_on_another_experiment(taught, name, given):
    runs = members(taught(name, iterations=200, **given)).values()
    assert all(run.diverged is None and run.final_loss < run.loss[0] for run in runs)
