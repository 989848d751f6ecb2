"""What holds for every explainer."""

import numpy as np
import pytest
from helpers import optional
from seen import check_text

import animate
from animate.marks.kinds import Text
from animate.scenes.beats import reading_time

EXPLAINERS = ["neuron", "backprop", "story"]


def check_stages(seen, smallest):
    for frames in seen.ranges:
        check_text(seen.canvas, frames[-1], smallest)
        assert all(mark.alpha > 0 for mark in seen.marks(frames[-1]))


@pytest.mark.parametrize(("size", "lang"), [("slide", "en"), ("phone", "ja")])
@pytest.mark.parametrize("scene", EXPLAINERS)
def test_text_is_inside_can_be_read_and_overlaps_nothing(run, stages, scene, size, lang):
    check_stages(stages(run, scene, size=size, lang=lang), 12 if size == "phone" else 11)


@pytest.mark.parametrize(("size", "lang"), [("blog", "ja"), ("square", "en"), ("portrait", "ja")])
@pytest.mark.parametrize("scene", EXPLAINERS)
def test_text_at_other_sizes(runs, stages, scene, size, lang):
    for name in ("long names", "three classes", "ten classes"):
        check_stages(stages(runs(name), scene, size=size, lang=lang), 11)


@pytest.mark.parametrize("scene", EXPLAINERS)
def test_each_stage_has_one_caption_of_its_own_and_time_to_read_it(run, stages, scene):
    seen = stages(run, scene)
    captions = [{seen.clip.frames[at].caption for at in frames} for frames in seen.ranges]
    assert all(len(each) == 1 for each in captions)
    assert len(set.union(*captions)) == len(seen.names)  # they are the titles of slides
    for (caption,), frames in zip(captions, seen.ranges):
        assert sum(seen.clip.durations[at] for at in frames) > 0.6 * reading_time(caption)
        assert seen.clip.durations[frames[-1]] >= 1
    for position in range(0, len(seen.clip), 23):
        for mark in seen.marks(position):
            assert np.isfinite(
                (mark.x, mark.y) if isinstance(mark, Text) else mark.points[:1]
            ).all()


@pytest.mark.parametrize("scene", EXPLAINERS)
def test_frames_in_any_order_are_the_same(runs, scene):
    run = runs("classic")
    clip, other = (animate.render(run, scene, theme="print") for _ in range(2))
    positions = [40, 41, 0, 200, 17, len(clip) - 1]
    frames = {at: clip.frame(at) for at in positions}
    assert all(np.array_equal(other.frame(at), frames[at]) for at in sorted(positions))


@pytest.mark.parametrize("scene", EXPLAINERS)
def test_japanese_leaves_no_english(runs, stages, scene):
    for name in ("classic", "deepest", "ten classes", "dates"):
        seen = stages(runs(name), scene, lang="ja")
        marks = [mark for frames in seen.ranges for mark in seen.marks(frames[-1])]
        said = " ".join([seen.clip.alt, *(mark.text for mark in marks if isinstance(mark, Text))])
        words = "".join(c if c.isascii() and c.isalpha() else " " for c in said).split()
        assert {word for word in words if len(word) > 1} <= {"exp", "ln", "sin", "cos", "softplus"}


@pytest.mark.parametrize("scene", EXPLAINERS)
def test_the_authors_limits_labels_and_colours_are_used(runs, stages, scene):
    options = {"xlim": (1, 5), "ylim": (-3, 4), "xlabel": "time", "color": {"fit": "#123456"}}
    seen = stages(runs("classic"), scene, **options)
    assert (seen.plot.x.low, seen.plot.x.high, seen.plot.y.low, seen.plot.y.high) == (1, 5, -3, 4)
    marks = seen.marks(len(seen.clip) - 1)
    assert any("time" in mark.text for mark in marks if isinstance(mark, Text))
    assert [mark.stroke for mark in marks if mark.role == "fit"] == ["#123456"]


@pytest.mark.parametrize("scene", ["neuron", "backprop"])
def test_without_weights_a_scene_says_why_it_cannot(scene):
    with pytest.raises(
        animate.AnimateError, match=f"The {scene} scene needs the network's weights"
    ):
        animate.render(animate.Recorder([0, 1], [0, 1], abs).run, scene)


def test_a_model_recorded_as_it_stands_has_no_story_and_is_not_called_untrained(stages):
    torch = optional("torch")
    torch.manual_seed(0)
    x = torch.linspace(-1, 1, 9)[:, None]
    run = animate.Recorder(x, x**2, torch.nn.Linear(1, 1)).run
    assert "own values" in stages(run, "neuron").caption("result")
    assert "untrained" not in stages(run, "backprop").caption("point")
    with pytest.raises(animate.AnimateError, match="only one state"):
        animate.render(run, "story")
