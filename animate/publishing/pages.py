"""A lesson's page, and the index of several."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from animate.clip.quiz import Quiz
from animate.painters.colours import hex_colour
from animate.publishing.snippets import image, markdown
from animate.style.look import Look
from animate.style.text import clean

PLAYED = ("gif", "webp", "apng")  # the formats that a page can show as an image


class Picture(NamedTuple):
    name: str
    alt: str


class Lesson(NamedTuple):
    title: str
    quiz: Quiz
    pictures: Sequence[Picture]


def lesson(page: Lesson, look: Look) -> str:
    paragraphs = [
        f"# {markdown(clean(page.title))}",
        markdown(page.quiz.question),
        *(image(clean(each.alt), each.name) for each in page.pictures),
        f"## {look.say('answer')}",
        markdown(page.quiz.headline),
        markdown(page.quiz.answer),
    ]
    return "\n\n".join(paragraphs) + "\n"


def index(title: str, lessons: Mapping[str, Lesson], deck: str, look: Look) -> str:
    """`lessons` are by the name of their folder. A reader sees each question before its answer."""
    colours = look.colours
    ink, ground, link = map(hex_colour, (colours.ink, colours.background, colours.fit))
    contents = "\n".join(
        f'<li><a href="#{name}">{_text(page.title)}</a></li>' for name, page in lessons.items()
    )
    sections = "\n".join(
        _section(number, name, page, look) for number, (name, page) in enumerate(lessons.items(), 1)
    )
    return f"""<!doctype html>
<html lang="{look.lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{_text(title)}</title>
<style>
body {{ max-width: 800px; margin: 2em auto; padding: 0 1em; font: 18px/1.6 system-ui, sans-serif;
  color: {ink}; background: {ground} }}
a, summary {{ color: {link}; cursor: pointer }}
h1, h2 {{ line-height: 1.25 }}
h2 {{ margin-top: 2.2em }}
img {{ display: block; max-width: 100%; margin: 1em 0 }}
</style>
<h1>{_text(title)}</h1>
<p><a href="{deck}">{_text(look.say("index.deck"))}</a></p>
<ol>
{contents}
</ol>
{sections}
</html>
"""


def _section(number: int, folder: str, page: Lesson, look: Look) -> str:
    pictures = "\n".join(
        f'<img src="{folder}/{each.name}" alt="{_text(each.alt)}" loading="lazy">'
        for each in page.pictures
    )
    return f"""<section id="{folder}">
<h2>{number}. {_text(page.title)}</h2>
<p>{_text(page.quiz.question)}</p>
{pictures}
<details><summary>{_text(look.say("answer"))}</summary>
<p><strong>{_text(page.quiz.headline)}</strong></p>
<p>{_text(page.quiz.answer)}</p>
</details>
</section>"""


def _text(text: str) -> str:
    return escape(clean(text))
