import html
import re
import subprocess
import unicodedata
from pathlib import Path

import pypdfium2
import pytest
from helpers import AWKWARD, QUICK, decode, optional, program
from hypothesis import given, settings
from hypothesis import strategies as st

import animate
from animate.formats import FORMATS
from animate.publishing import snippets
from animate.publishing.destinations import DESTINATIONS


@pytest.mark.parametrize("name", DESTINATIONS)
def test_each_destination_gets_its_file_and_a_snippet_with_the_result(cli, name):
    destination = DESTINATIONS[name]
    if destination.formats[0] == "mp4":
        optional("imageio_ffmpeg")
    told = cli(*QUICK, "--for", name, "--scene", "fit", "--out", "out")
    first = Path(told["files"][0])
    assert first.suffix == FORMATS[destination.formats[0]].suffix
    snippet = Path("out", destination.snippet.name).read_text("utf-8")
    assert first.stem in snippet and f"{told['final_loss']:#.4g}" in snippet


def test_markdown_keeps_the_title(cli):
    cli(*QUICK, "--for", "qiita", "--scene", "fit", "--out", ".", "--title", AWKWARD)
    assert Path("snippet.md").read_text("utf-8").startswith(r"![from \$5 to \$10 \<b\>\&\_%.")


def zenn_alt(alt):
    """As Zenn's renderer has it: only plain text is kept, and escaped characters are not."""
    markdown = optional("markdown_it").MarkdownIt().enable("strikethrough").disable("text_join")
    snippet = snippets.ZENN.texts([snippets.Shown(Path("my post/fit.gif"), alt)])["snippet.md"]
    (image,) = markdown.parseInline(snippet.strip())[0].children
    assert image.attrs["src"] == "/images/my%20post/fit.gif"
    return "".join(each.content for each in image.children if each.type == "text")


@pytest.mark.parametrize("alt", ["body_mass_g", "speed [m/s] < 5 & 10% #1 | a > b", "x*2 for $5 ~"])
def test_zenn_gets_harmless_signs_as_they_are(alt):
    assert zenn_alt(alt) == alt


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*"ab \\`*_[]()<>&$|~#!^;", "&amp;", "<b>"])).map("".join))
def test_zenn_loses_no_character_of_any_alt_text(text):
    alt = " ".join(f"a {text} z".split())
    shown = zenn_alt(alt)
    assert unicodedata.normalize("NFKC", shown) == alt and shown.count("$") < 2


def test_google_slides_gets_no_more_than_a_thousand_frames(cli):
    words = ("--for", "google-slides", "--scene", "loss", "--size", "160x100")
    told = cli("--iterations", 1100, "--every", 1, "--hidden", 1, *words)
    assert len(decode(told["files"][0])[0]) <= 1000 and "1,000 of 1,101" in told["stderr"]


def test_github_gets_a_light_and_a_dark_gif(cli):
    cli(*QUICK, "--for", "github", "--scene", "fit", "--out", ".", "--title", AWKWARD)
    dark, light, alt = re.findall(
        r'(?:srcset|src|alt)="([^"]*)"', Path("snippet.md").read_text("utf-8")
    )
    assert decode(dark)[0][0].mean() < 60 < 200 < decode(light)[0][0].mean()
    assert "<" not in alt and html.unescape(alt).startswith(AWKWARD)


def test_x_gets_no_more_frames_than_it_takes(cli):
    told = cli(
        "--iterations", 400, "--every", 1, "--for", "x", "--scene", "loss", "--size", "160x100"
    )
    assert len(decode(told["files"][0])[0]) == 350 and "350 of 401 frames" in told["stderr"]


def test_what_a_destination_does_not_take_is_refused(refused):
    assert "takes gif" in refused("--for", "hatena", "--format", "webp")
    assert "1280x1080" in refused("--for", "x", "--size", "slide")


def test_the_beamer_snippet_compiles(cli):
    latex = program("pdflatex")
    title = AWKWARD + r" \input{x} #~^"
    words = [*QUICK, "--for", "beamer", "--scene", "fit", "--out", ".", "--title", title]
    cli(*words, "--note", "20: wait")
    assert Path("fit.timeline").read_text().split()[1:4] == [":10:1", ":0.5:2", ":10:3"]
    Path("talk.tex").write_text(
        r"\documentclass[aspectratio=169]{beamer}\usepackage[T1]{fontenc}\usepackage{lmodern,animate}"
        r"\setbeameroption{show notes}\begin{document}\input{snippet}\end{document}"
    )
    done = subprocess.run(
        [latex, "-halt-on-error", "-interaction=batchmode", "talk"], capture_output=True
    )
    assert done.returncode == 0, Path("talk.log").read_text(errors="replace")[-2000:]
    assert title in pypdfium2.PdfDocument("talk.pdf")[1].get_textpage().get_text_range()


def test_in_beamer_an_explainer_stops_after_each_stage_and_a_plain_clip_needs_no_timeline(cli):
    cli(*QUICK, "--for", "beamer", "--scene", "loss,neuron", "--out", ".")
    assert [each.name for each in Path().glob("*.timeline")] == ["neuron.timeline"]
    lines = Path("neuron.timeline").read_text().split()
    stages = animate.render(animate.load("run.npz"), "neuron")._footage.stages()
    assert len(lines) == len(pypdfium2.PdfDocument("neuron.pdf"))
    assert sum(line.startswith("*") for line in lines) == len(stages)
