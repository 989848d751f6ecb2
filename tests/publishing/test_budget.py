import re
from pathlib import Path

import pytest
from helpers import QUICK, decode, optional, psnr

import animate
from animate.clip.export import Export
from animate.formats import FORMATS


def test_a_file_that_fits_is_left_alone(short, capsys):
    clip = animate.render(short)
    assert clip.save("a.gif", max_size="5MB").read_bytes() == clip.save("b.gif").read_bytes()
    assert not capsys.readouterr().err


def test_the_least_visible_goes_first_and_both_ends_stay(classic, capsys):
    clip = animate.render(classic, "units", size="480x270")
    whole = clip.save("a.gif").stat().st_size
    for share, given_up in (
        (0.95, "tones.$"),
        (0.65, rf"tones, \d+ of {len(clip)} frames.$"),
        (0.2, "frames, .* pixels"),
    ):
        assert clip.save("a.gif", max_size=int(share * whole)).stat().st_size <= share * whole
        assert re.search(given_up, capsys.readouterr().err)
        frames, durations, _ = decode("a.gif")
        assert sum(durations) == pytest.approx(sum(clip.durations))
        alike = animate.render(classic, "units", size=frames[0].shape[1::-1])
        assert min(psnr(frames[at], alike.frame(at)) for at in (0, -1)) > 32


@pytest.mark.parametrize("name", ["png", "webp", "apng", "mp4", "pdf", "pptx"])
def test_every_format_can_shrink(short, name):
    if name == "mp4":
        optional("imageio_ffmpeg")

    def largest(**options):
        files = animate.publish(short, scene="fit", format=name, size="640x360", **options).files
        return max(path.stat().st_size for path in files if path.name != "run.npz")

    budget = int(0.7 * largest())
    assert largest(max_size=budget) <= budget


def test_an_impossible_budget_names_one_that_can_be_met(cli, refused):
    least = re.search(r"--max-size (\d+)KB", refused(*QUICK, "--max-size", "1KB"))[1]
    assert not Path("gallery").exists()
    *pictures, _ = cli(*QUICK, "--max-size", f"{least}KB")["files"]
    assert max(Path(each).stat().st_size for each in pictures) <= 1000 * int(least)


def test_a_page_gives_up_frames(classic, capsys):
    clip = animate.render(classic, "units")
    budget = int(0.8 * clip.save("a.html").stat().st_size)
    assert clip.save("a.html", max_size=budget).stat().st_size <= budget
    assert "frames" in capsys.readouterr().err


@pytest.mark.parametrize("scene", ["story", "neuron"])
def test_an_explainer_stays_smooth_while_pixels_last_and_keeps_every_caption(classic, scene):
    footage = animate.render(classic, scene)._footage
    export = Export(footage, FORMATS["gif"], Path(), "a.gif")
    cuts = export._ladder(export.whole)
    assert all(cut.frames >= len(footage) // 3 for cut in cuts if cut.size.width > 400)
    reel = footage.reel(cuts[-1])
    said = " ".join(reel.caption(frame) for frame in range(len(reel)))
    assert all(frame.caption in said for frame in footage.frames)
