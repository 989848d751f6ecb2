import re
import shlex
from pathlib import Path

import pytest
from helpers import ROOT, optional

from animate import jobs
from animate.lessons import LESSONS
from animate.options import flag
from animate.scenes import SCENES

PAGES = [ROOT / "README.md", ROOT / "gallery/README.md", *sorted(ROOT.glob("docs/*.md"))]
TEXTS = {str(page.relative_to(ROOT).as_posix()): page.read_text("utf-8") for page in PAGES}


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("page", [name for name, text in TEXTS.items() if "```python" in text])
def test_python_examples_run(page):
    code = "\n".join(re.findall(r"```python\n(.*?)```", TEXTS[page], re.DOTALL))
    for module in re.findall(r"^(?:import|from) (\w+)", code, re.MULTILINE):
        optional(module)
    exec(code, {})
    assert all(Path(name).stat().st_size for name in re.findall(r'save\("(.*?)"', code))


@pytest.mark.parametrize("page", ["README.md", "docs/data.md", "docs/publishing.md"])
def test_commands_run(cli, page):
    Path("cars.csv").write_text("name,speed,dist\na,4,2\nb,7,22\nc,9,10\n")
    birds = "".join(f"{30 + n},{20 - n % 3},{'ab'[n > 3]}\n" for n in range(8))
    Path("penguins.csv").write_text("bill_length_mm,bill_depth_mm,species\n" + birds)
    for words in re.findall(r"^python -m animate (.*)", TEXTS[page], re.MULTILINE):
        if "mp4" in words:
            optional("imageio_ffmpeg")
        assert cli(*shlex.split(words), "--iterations", 5)["files"]


@pytest.mark.parametrize("page", TEXTS)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]+)(?:#([^)]+))?\)", TEXTS[page]):
        path = (ROOT / page).parent / target
        assert path.exists()
        assert not anchor or f"# {anchor}\n" in re.sub(
            r"(?<=\w) ", "-", path.read_text("utf-8").lower()
        )


def test_every_option_is_in_the_manual():
    assert [
        name
        for group in jobs.GROUPS
        for name in group.names()
        if f"`{flag(name)}" not in TEXTS["docs/options.md"]
    ] == []


def test_the_gallery_is_complete_and_small():
    assert all(f"### {name}\n" in TEXTS["gallery/README.md"] for name in (*SCENES, *LESSONS))
    assert sum(path.stat().st_size for path in ROOT.glob("gallery/showcase/*")) < 10_000_000


def test_the_notebook(monkeypatch):
    nbclient, nbformat = optional("nbclient"), optional("nbformat")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "docs/example.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell("len(animate.publish(run).files)"))
    nbclient.execute(notebook)
    # One output a cell: no stray figure, and the live picture replaces itself.
    (run,), (clip,), (live,), _, (files,) = (
        cell.outputs for cell in notebook.cells if "outputs" in cell
    )
    assert run.data["text/plain"].startswith("<Run: 40 points")
    assert "image/png" in clip.data and "<svg" in clip.data["text/html"]
    assert "Over 20,000 iterations" in live.metadata["image/png"]["alt"]
    assert files.data["text/plain"] == "7"
