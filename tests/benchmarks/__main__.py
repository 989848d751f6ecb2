"""Every benchmark in turn: python tests/benchmarks [--quick]"""

import argparse
import subprocess
import sys
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument(
    "--quick", action="store_true", help="only the short forms of speed and breadth"
)
if parser.parse_args().quick:
    commands = [["speed.py", "--quick"], ["breadth.py", "--quick"]]
else:
    commands = [["speed.py"], ["breadth.py"], ["recorder.py"], ["quality.py"]]

failed = []
for script, *options in commands:
    if subprocess.run([sys.executable, Path(__file__).with_name(script), *options]).returncode:
        failed.append(script)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
