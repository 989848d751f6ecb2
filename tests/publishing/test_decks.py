"""A deck can be presented as it is."""

import io
import re
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pptx
import pypdfium2
import pytest
from helpers import AWKWARD, decode, program, psnr

import animate
from animate.clip import captions
from animate.lessons import LESSONS, LessonOptions
from animate.style import words
from animate.style.look import Look
from animate.style.words import decks

SMALL = {"format": "pptx", "size": "640x360"}


def slides(published):
    (path,) = (each for each in published.files if each.suffix == ".pptx")
    return list(pptx.Presentation(path).slides)


def picture(slide):
    """The frames of a slide's one picture, and what else that says."""
    (image,) = (shape.image for shape in slide.shapes if hasattr(shape, "image"))
    frames, _, info = decode(io.BytesIO(image.blob))
    return frames, info


def titles(deck):
    return [slide.shapes.title.text for slide in deck]


def notes(slide):
    return slide.notes_slide.notes_text_frame.text


def test_a_run_gets_a_title_a_question_its_scenes_and_the_answer(short):
    deck = slides(animate.publish(short, scene="fit,units", title=AWKWARD, **SMALL))
    said = titles(deck)
    assert said[0] == AWKWARD and said[1].endswith("?") and len(set(said)) == 5
    assert f"{short.final_loss:#.4g}" in said[4]
    (start,), (printed, *playing), _, (end,) = (picture(slide)[0] for slide in deck[1:])
    assert len(playing) == 7
    for still, position in ((start, 0), (printed, 6), (end, 6)):
        assert np.argmax([psnr(still, frame) for frame in playing]) == position


def test_all_text_is_in_placeholders_that_leave_its_looks_to_the_theme(compared):
    deck = slides(animate.publish(compared, lang="ja", **SMALL))
    assert len(set(titles(deck))) == len(deck)
    for slide in deck:
        texts = [shape for shape in slide.shapes if shape.has_text_frame]
        assert all(shape.is_placeholder and shape.text for shape in texts) and notes(slide)
        assert not slide.element.xpath(".//a:rPr/* | .//a:rPr/@sz | .//p:sp//a:xfrm")
        for shape in slide.shapes:
            if hasattr(shape, "image"):
                assert shape.top >= max(each.top + each.height for each in texts)
                assert shape.element.xpath("p:nvPicPr/p:cNvPr/@descr")[0].endswith("。")


def test_the_notes_master_is_listed_where_the_schema_has_it(short):
    with zipfile.ZipFile(animate.render(short, size="640x360").save("a.pptx")) as deck:
        text = deck.read("ppt/presentation.xml").decode()
        relations = deck.read("ppt/_rels/presentation.xml.rels").decode()
    listed = re.search(
        r'</p:sldMasterIdLst><p:notesMasterIdLst><p:notesMasterId r:id="(\w+)"', text
    )
    assert re.search(f'Id="{listed[1]}" Type="[^"]*/notesMaster"', relations)


def test_an_explainer_has_a_slide_for_each_stage_that_plays_once(short):
    stages = animate.render(short, "neuron")._footage.stages()
    deck = slides(animate.publish(short, scene="neuron", **SMALL))
    assert len(deck) == 1 + len(stages) > 3 and len(set(titles(deck))) == len(deck)
    for slide, stage in zip(deck[1:], stages):
        assert stage.frames[-1].caption in notes(slide) and "loop" not in picture(slide)[1]


def test_a_lesson_asks_first_and_answers_last():
    published = animate.publish(lesson="tail", snapshots=4, **SMALL)
    quiz, deck = published.quiz, slides(published)
    said = titles(deck)
    assert said[0] == quiz.title and quiz.question.endswith(said[1]) and said[-1] == quiz.headline
    assert len(set(said)) == len(said) and quiz.pointing in notes(deck[-1])
    assert len(picture(deck[1])[0]) == len(picture(deck[-1])[0]) == 1
    assert said[2] == quiz.ending.hint


def test_several_lessons_make_one_deck_and_one_index_in_teaching_order(cli):
    told = cli("--lesson", "gradient,width", "--snapshots", 3, "--size", "640x360")
    assert list(told["lessons"]) == ["width", "gradient"]
    folder = Path("gallery/lessons")
    assert [each.name for each in folder.rglob("*.pptx")] == ["slides.pptx"]
    deck = pptx.Presentation(folder / "slides.pptx").slides
    said = titles(deck)
    headlines = [each["headline"] for each in told["lessons"].values()]
    assert [each for each in said if each in headlines] == headlines
    assert len(set(said)) == len(said)
    sections = [each.placeholders[1].text for each in deck if each.shapes.title.text[0].isdigit()]
    assert "true gradient" in sections[1]  # each lesson's runs go by its own names for them
    links = re.findall(r'(?:src|href)="([^"#]+)"', (folder / "index.html").read_text("utf-8"))
    assert all((folder / each).is_file() for each in links)
    assert {each.split("/")[0] for each in links} == {"slides.pptx", "width", "gradient"}


def test_all_is_every_lesson():
    assert LessonOptions(lesson="all").chosen == list(LESSONS)


def test_libreoffice_shows_every_slide_with_its_whole_title(short):
    title = AWKWARD + " word" * 35
    office = program("soffice")
    animate.render(short, size="640x360", title=title).save("a.pptx")
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    words = [office, profile, "--headless", "--convert-to", "pdf", "a.pptx"]
    subprocess.run(words, check=True, capture_output=True)
    pages = [page.get_textpage() for page in pypdfium2.PdfDocument("a.pdf")]
    for page, said in zip(pages, titles(pptx.Presentation("a.pptx").slides), strict=True):
        assert " ".join(page.get_text_bounded().split()).startswith(said)


def test_no_phrase_is_hidden_by_another_with_its_key():
    assert {key: words.WORDS[key] for key in decks.WORDS} == decks.WORDS


@pytest.mark.parametrize(
    ("rates", "said"),
    [("0.0001,0.002", "“rate 0.002” ends with the lowest"), ("0.002,0.00201", "No run wins")],
)
def test_a_comparison_has_a_winner_only_if_it_is_clear(rates, said):
    runs = animate.train(iterations=60, compare=f"learning-rate={rates}")
    assert captions.headline(runs, Look()).startswith(said)


def test_columns_with_very_long_names():
    table = {"a" * 10_000: [1, 2, 3], "b " * 5000: [2, 5, 4]}
    deck = slides(animate.publish(animate.train(table, iterations=1), scene="fit", **SMALL))
    assert "aaaa" in titles(deck)[0]
