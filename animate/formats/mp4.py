"""H.264 video that browsers and slide programs play, in true colours."""

import subprocess
from contextlib import suppress
from pathlib import Path

import numpy as np
from imageio_ffmpeg import get_ffmpeg_exe

from animate.formats.reel import Pixels, Places, Reel

_QUANTIZERS = (20, 27, 34)  # x264's, for each coarseness
_TAGS = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"
_LATE = 0.0201  # seconds by which a frame may be too long or too short, which no one sees

# BT.709, from RGB to 256 times the studio range's Y, U and V. Sums of these are exact in float32.
_TO_YUV = np.array([[47, 157, 16, 0], [-26, -86, 112, 0], [112, -102, -10, 0]], np.float32)
_PART = 1 << 12  # blocks that are converted at once: for more, BLAS would wake its threads


def write(reel: Reel, path: Path) -> None:
    rate, size = _rate(reel), reel.look.size
    planes = _Planes(size.width, size.height)
    frames = f"-f rawvideo -pix_fmt yuv420p -s {planes.width}x{planes.height} -r {rate} {_TAGS}"
    video = f"-c:v libx264 {_TAGS} {x264_options(reel.coarseness)} -f mp4"
    command = [get_ffmpeg_exe(), "-y", "-v", "quiet", *frames.split(), "-i", "-", *video.split()]
    # imageio's writer starts ffmpeg by a fork, which may hang beside JAX's or PyTorch's threads.
    ffmpeg = subprocess.Popen([*command, path.resolve()], stdin=subprocess.PIPE)
    assert ffmpeg.stdin
    try:
        with suppress(BrokenPipeError), ffmpeg.stdin:  # its exit status tells of that
            for (pixels, places), repeats in zip(reel.changes(range(len(reel))), reel.ticks(rate)):
                converted = planes.update(pixels, places)
                for _ in range(max(1, repeats)):
                    ffmpeg.stdin.write(converted.data)
    finally:
        ffmpeg.wait()
    if ffmpeg.returncode:
        raise OSError("the video encoder stopped early, as it does on a full disk")


def x264_options(coarseness: int) -> str:
    """Looking ahead takes nearly half of x264's time, and a fixed quantizer is as sharp without.

    Its output depends on its thread count, so that is fixed.
    """
    plain = f"-qp {_QUANTIZERS[coarseness]} -bf 0 -sc_threshold 0 -weightp 0"
    return f"-threads 2 -preset veryfast {plain} -movflags +faststart"


class _Planes:
    """Frames as yuv420p. Converting only what changed is far quicker than ffmpeg converting all."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width + width % 2, height + height % 2
        area = self.width * self.height
        self._all = np.zeros(area * 3 // 2, np.uint8)
        self._y, self._uv = self._all[:area], self._all[area:].reshape(2, -1)

    def update(self, pixels: Pixels, places: Places | None) -> Pixels:
        """Convert each block of 2 × 2 pixels that holds one of the places, or with None all."""
        height, width, _ = pixels.shape
        half = self.width // 2
        changed = np.full(self._uv.shape[1], places is None)
        if places is not None:
            rows = places // width
            changed[(rows >> 1) * half + (places - rows * width >> 1)] = True
        if (height, width) != (self.height, self.width):
            odd = [(0, self.height - height), (0, self.width - width), (0, 0)]
            pixels = np.pad(pixels, odd, "edge")
        pairs, blocks = pixels.reshape(-1).view(np.uint64), np.flatnonzero(changed)
        for start in range(0, len(blocks), _PART):
            part = blocks[start : start + _PART]
            upper = part + part // half * half
            both = np.concatenate([upper, upper + half])
            rgba = pairs.take(both).view(np.uint8).reshape(-1, 4)
            yuv = _TO_YUV @ rgba.T.astype(np.float32)
            luma = (yuv[0] / 256 + 16.5).astype(np.uint8)
            self._y.view(np.uint16)[both] = luma.view(np.uint16)
            columns = yuv[1:, : 2 * len(part)] + yuv[1:, 2 * len(part) :]
            self._uv[:, part] = (columns[:, ::2] + columns[:, 1::2]) / 1024 + 128.5
        return self._all.reshape(-1, self.width)


def _rate(reel: Reel) -> float:
    """The lowest steady rate that keeps the durations. It has two decimals."""
    base = 1 / min(reel.durations)
    for rate in (round(base * times, 2) for times in range(1, int(60 / base) + 1)):
        if rate >= 1 and all(
            abs(each - round(each * rate) / rate) < _LATE for each in reel.durations
        ):
            return rate
    return 60
