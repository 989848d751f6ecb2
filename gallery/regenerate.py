"""Make showcase/ again, by running the command that stands under each picture in README.md."""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

GALLERY = Path(__file__).resolve().parent
# A picture is called SCENE.gif or NAME.SCENE.gif.
ENTRY = re.compile(r"\(showcase/(\S+)\)\s+```sh\npython -m animate(.*)\n```")

if __name__ == "__main__":
    for name, options in ENTRY.findall((GALLERY / "README.md").read_text("utf-8")):
        with tempfile.TemporaryDirectory() as out:
            command = [sys.executable, "-m", "animate", *shlex.split(options), "--out", out]
            subprocess.run([*command, "--quiet"], cwd=GALLERY.parent, check=True)
            picture = Path(out, name.split(".")[-2] + ".gif").read_bytes()
        (GALLERY / "showcase" / name).write_bytes(picture)
