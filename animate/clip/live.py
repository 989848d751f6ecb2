"""A picture in a notebook that follows a loop while it runs."""

import time
from collections.abc import Callable
from typing import Self

from animate.clip.clip import Clip
from animate.errors import AnimateError
from animate.model.run import Run
from animate.recording.recorder import Recorder

_PAUSE = 0.2  # seconds between pictures, at least
_SHARE = 0.2  # of the loop's time that drawing may take


class Live:
    """Leaving its `with` block shows the final state, and stops following."""

    def __init__(self, recorder: Recorder, render: Callable[[Run], Clip]) -> None:
        try:
            from IPython.display import DisplayHandle
        except ImportError:
            raise AnimateError(
                "A live picture needs a notebook. In a script, render recorder.run after the loop."
            ) from None
        self._recorder, self._render, self._handle = recorder, render, DisplayHandle()
        self._show = self._handle.display
        self._due = 0.0
        recorder.watchers.append(self._follow)

    def _follow(self) -> None:
        if time.monotonic() >= self._due:
            start = time.monotonic()
            self.refresh()
            self._due = time.monotonic() + max(_PAUSE, (time.monotonic() - start) / _SHARE)

    def refresh(self) -> None:
        from IPython.display import Image

        clip = self._render(self._recorder.run)
        self._show(Image(clip.poster(), format="png", alt=clip.alt))
        self._show = self._handle.update

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._recorder.watchers.remove(self._follow)
        if self._due or not any(error):
            self.refresh()
