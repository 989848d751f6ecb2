import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import ROOT, optional, program, python


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_runs_from_an_empty_folder(way):
    optional("hatchling")
    pip = ("-m", "pip", "--quiet", "--disable-pip-version-check")
    offline = ("--no-deps", "--no-build-isolation", "--no-index")
    source, target = Path("source").resolve(), Path("installed").resolve()
    shutil.copytree(ROOT / "animate", source / "animate")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    if way == "wheel":
        python(*pip, "wheel", *offline, source)
        (package,) = Path().glob("animate_fit-*.whl")
    else:
        git = [
            program("git"),
            "-C",
            source,
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
        ]
        for words in ("init -q", "add -A", "commit -qm test"):
            subprocess.run([*git, *words.split()], check=True)
        package = f"git+{source.as_uri()}"
    python(*pip, "install", *offline, "--target", target, package)

    Path("empty").mkdir()
    where = {"env": {"PYTHONPATH": str(target)}, "cwd": "empty"}
    assert b"installed" in python("-c", "import animate; print(animate.__file__)", **where).stdout
    python("-m", "animate", "--format", "gif,html", "--lang", "ja", **where)
    assert len(list(Path("empty/gallery/sine").glob("[!.]*"))) == 10
