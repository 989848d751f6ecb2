"""python -m animate, and the installed `animate` command."""

import atexit
import gc
import os
import sys


def run() -> None:
    """The command line, in a process that does nothing else."""
    # Our matrices are small: a pool of threads costs more to start than it ever saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing makes many objects and no garbage, so the collector is asked to look seldom.
    gc.set_threshold(500_000)
    # Once glibc has seen a block this large freed, it keeps frames' memory for the next frame.
    bytes(12 << 20)
    status: int | None = None

    @atexit.register  # before the libraries' exit functions, so that it runs after them
    def leave() -> None:
        """Taking every module apart is slow and needless. `main` has flushed its output."""
        if status is not None:
            os._exit(status)

    from animate.cli import main

    status = main()
    sys.exit(status)


if __name__ == "__main__":
    run()
