"""H.264 video that browsers and slide programs play, in true colours."""

import os
from pathlib import Path

import imageio.v2 as imageio
import numpy as np

from animate.formats.reel import Reel

_RATE_FACTORS = (18, 25, 32)  # x264's quality, for each coarseness
_OPTIONS = (
    # Both convert with the BT.709 matrix and say so, or players shift the colours.
    "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bilinear+accurate_rnd,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv "
    # x264's output depends on its thread count, so that is fixed.
    "-threads 2 -preset veryfast -movflags +faststart"
)


def write(reel: Reel, path: Path) -> None:
    rate, size = _rate(reel), reel.look.size
    padding = ((0, size.height % 2), (0, size.width % 2), (0, 0))
    with imageio.get_writer(
        path.resolve(),
        format="FFMPEG",  # type: ignore[arg-type]
        fps=rate,
        codec="libx264",
        pixelformat="yuv420p",
        quality=None,
        macro_block_size=2,
        ffmpeg_log_level="quiet",
        output_params=[*_OPTIONS.split(), "-crf", str(_RATE_FACTORS[reel.coarseness]), "-f", "mp4"],
    ) as writer:
        for frame, repeats in enumerate(reel.ticks(rate)):
            pixels = reel.frame(frame)
            if size.height % 2 or size.width % 2:
                pixels = np.pad(pixels, padding, "edge")
            for _ in range(max(1, repeats)):
                writer.append_data(pixels)  # type: ignore[attr-defined]
    _check_whole(path)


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
    """imageio ignores how ffmpeg ends, and the index is the last thing that ffmpeg puts in place."""
    kinds = []
    with path.open("rb") as file:
        while len(head := file.read(8)) == 8 and (length := int.from_bytes(head[:4])) >= 8:
            kinds.append(head[4:])
            file.seek(length - 8, os.SEEK_CUR)
        if kinds[1:2] != [b"moov"] or file.tell() != path.stat().st_size:
            raise OSError("the video encoder stopped early, as it does on a full disk")
