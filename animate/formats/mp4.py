"""H.264 video that browsers and slide programs play, in true colours."""

import os
from pathlib import Path

import imageio.v2 as imageio
import numpy as np

from animate.formats.reel import Pixels, Reel, packed

_RATE_FACTORS = (18, 25, 32)  # x264's quality, for each coarseness
_TAGS = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"
# x264's output depends on its thread count, so that is fixed.
_OPTIONS = "-threads 2 -preset veryfast -movflags +faststart -f mp4"

# BT.709, from RGBA to the studio range.
_LUMA = np.array([0.2126, 0.7152, 0.0722, 0])
_TO_Y = _LUMA * 219 / 255
_TO_UV = np.array([(np.eye(4)[2] - _LUMA) / 1.8556, (np.eye(4)[0] - _LUMA) / 1.5748]) * 224 / 255


def write(reel: Reel, path: Path) -> None:
    rate, size = _rate(reel), reel.look.size
    planes = _Planes(size.width + size.width % 2, size.height + size.height % 2)
    with imageio.get_writer(
        path.resolve(),
        format="FFMPEG",
        fps=rate,
        codec="libx264",
        pixelformat="yuv420p",
        quality=None,
        macro_block_size=1,
        ffmpeg_log_level="quiet",
        # imageio takes the planes for one grey picture. These come later, so ffmpeg heeds them.
        input_params=f"-pix_fmt yuv420p -s {planes.width}x{planes.height} {_TAGS}".split(),
        output_params=f"{_TAGS} {_OPTIONS} -crf {_RATE_FACTORS[reel.coarseness]}".split(),
    ) as writer:
        for frame, repeats in enumerate(reel.ticks(rate)):
            converted = planes.of(reel.frame(frame))
            for _ in range(max(1, repeats)):
                writer.append_data(converted)
    _check_whole(path)


class _Planes:
    """Frames as yuv420p. Converting only what changed is far quicker than ffmpeg converting all."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._previous = np.zeros(width * height // 2, np.uint64)  # pixels, two by two
        self._all = np.zeros(width * height * 3 // 2, np.uint8)
        self._y, self._uv = self._all[: width * height], self._all[width * height :].reshape(2, -1)

    def of(self, pixels: Pixels) -> Pixels:
        if pixels.shape[:2] != (self.height, self.width):
            odd = (self.height - pixels.shape[0], self.width - pixels.shape[1], 0)
            pixels = np.pad(pixels, [(0, each) for each in odd], "edge")
        pairs, half = packed(pixels).view(np.uint64), self.width // 2
        changed = np.flatnonzero(pairs != self._previous)
        for start in range(0, len(changed), 1 << 16):  # in parts, to bound the memory
            places = changed[start : start + (1 << 16)]
            rows, columns = np.divmod(places, half)
            self._previous[places] = own = pairs.take(places)
            other = pairs.take((rows ^ 1) * half + columns)  # the rest of each 2 × 2 block
            rgba = own.view(np.uint8).reshape(-1, 4).astype(np.float64)
            self._y.view(np.uint16)[places] = (rgba @ _TO_Y + 16.5).astype(np.uint8).view(np.uint16)
            sums = (rgba + other.view(np.uint8).reshape(-1, 4)).reshape(-1, 8)
            self._uv[:, rows // 2 * half + columns] = np.tile(_TO_UV / 4, 2) @ sums.T + 128.5
        return self._all.reshape(-1, self.width)


def _rate(reel: Reel) -> float:
    """The lowest steady rate that keeps the durations. imageio passes on two decimals of it."""
    base = 1 / min(reel.durations)
    for rate in (round(base * times, 2) for times in range(1, int(60 / base) + 1)):
        if rate >= 1 and all(
            abs(each - round(each * rate) / rate) < 0.02 for each in reel.durations
        ):
            return rate
    return 60


def _check_whole(path: Path) -> None:
    """imageio ignores how ffmpeg ends, and the index is the last thing that ffmpeg writes."""
    kinds = []
    with path.open("rb") as file:
        while len(head := file.read(8)) == 8 and (length := int.from_bytes(head[:4])) >= 8:
            kinds.append(head[4:])
            file.seek(length - 8, os.SEEK_CUR)
        if kinds[1:2] != [b"moov"] or file.tell() != path.stat().st_size:
            raise OSError("the video encoder stopped early, as it does on a full disk")
