"""The baseline's scenes as MP4, by FuncAnimation: peer_video.py BASELINE EVERY WIDTH HEIGHT"""

import runpy
import sys

baseline = runpy.run_path(sys.argv[1])
every, width, height = map(int, sys.argv[2:])
run = baseline["train"](every)
for scene in ("fit", "loss", "units"):
    figure = baseline["plt"].figure(figsize=(8, 8 * height / width), dpi=width / 8)
    show = baseline["stage"](figure, scene, *run)
    # The same encoder, quality and preset as ours.
    settings = ["-crf", "18", "-preset", "veryfast", "-pix_fmt", "yuv420p"]
    animation = baseline["FuncAnimation"](figure, show, frames=len(run[-1]))
    animation.save(f"{scene}.mp4", writer="ffmpeg", fps=10, codec="libx264", extra_args=settings)
