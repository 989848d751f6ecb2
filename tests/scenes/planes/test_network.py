import numpy as np
import pytest
from matplotlib.colors import to_rgb
from planar import MOMENTS, run, train
from seen import Seen
from seen_planes import check_maps, check_regions, largest, outline, pieces

from animate.marks.kinds import Unit


def nodes(seen):
    """The height of each node's middle."""
    found = {tile.key: outline(tile).centre[1] for tile in seen.all("tile")}
    return found | {m.key: m.points[0, 1] for m in seen.all("output") if hasattr(m, "points")}


def is_negative(seen, colour):
    """Whether a colour is a tint of the key's negative one, more than of its positive."""
    inks = [seen.one("legend sample", name).stroke for name in ("positive", "negative")]
    hues = 1 - np.array([to_rgb(ink) for ink in inks])
    return bool((hues @ (1 - np.array(to_rgb(colour))) / np.linalg.norm(hues, axis=1)).argmax())


@pytest.mark.parametrize("step", MOMENTS)
@pytest.mark.parametrize("name", ["moons", "deep", "linear", "three", "many inputs"])
def test_each_edge_joins_its_nodes_with_its_weights_sign_and_size(name, step):
    made = run(name)
    seen, layers = Seen(made, "network", step), made.history.network(step).layers
    levels, drawn = nodes(seen), [[] for _ in layers]
    for mark in seen.all("weight"):
        for (source, target), path in pieces(mark):
            assert target.layer == source.layer + 1
            assert path[[0, -1], 1] == pytest.approx([levels[source], levels[target]])
            weight = layers[source.layer].weights[source.number, target.number]
            assert is_negative(seen, mark.stroke) == (weight < 0)
            drawn[source.layer].append((abs(weight), mark.width))
    for layer, edges in zip(layers, drawn):
        widths = [width for _, width in sorted(edges)]
        assert len(edges) == layer.weights.size and widths == sorted(widths)
    assert name == "linear" or len({mark.width for mark in seen.all("weight")}) > 1


@pytest.mark.parametrize("step", MOMENTS)
def test_each_bias_is_a_dot_of_its_sign_and_size(step):
    seen, layers = Seen(run("deep"), "network", step), run("deep").history.network(step).layers
    for depth, layer in enumerate(layers, 1):
        found = [seen.one("bias", Unit(depth, unit)) for unit in np.abs(layer.biases).argsort()]
        assert [dot.radius for dot in found] == sorted(dot.radius for dot in found)
        assert all(is_negative(seen, d.fill) == (layer.biases[d.key.number] < 0) for d in found)


@pytest.mark.parametrize("step", MOMENTS)
@pytest.mark.parametrize("name", ["tanh", "deep"])
def test_each_node_holds_a_map_of_what_it_computes(name, step):
    made = run(name)
    seen = Seen(made, "network", step)
    for layer in range(1, len(made.about.hidden) + 1):
        check_maps(seen, step, layer)
    check_regions(seen, lambda x: made.predict(x, step))


@pytest.mark.parametrize(("name", "theme"), [("moons", "print"), ("ten", "light")])
def test_with_no_colours_to_spare_a_negative_weight_is_dashed(name, theme):
    seen, layers = Seen(run(name), "network", theme=theme), run(name).history.network(300).layers
    assert seen.one("legend sample", "negative").dash
    for mark in seen.all("weight"):
        for source, target in mark.key:
            assert bool(mark.dash) == (
                layers[source.layer].weights[source.number, target.number] < 0
            )


@pytest.mark.parametrize("name", ["moons", "three", "one input, four classes", "ten"])
def test_no_weight_has_the_colour_of_a_class(name):
    seen = Seen(run(name), "network")
    signs = {seen.one("legend sample", sign).stroke for sign in ("positive", "negative")}
    assert not signs & {mark.fill for mark in seen.all("point")}


def test_inputs_and_outputs_are_named_where_they_stand():
    seen = Seen(run("many inputs, three classes"), "network")
    names = [(mark.text, mark.y) for mark in seen.all("input")]
    assert names == [(f"x{at + 1}", pytest.approx(nodes(seen)[Unit(0, at)])) for at in range(5)]
    for at in range(3):
        assert seen.all("output", Unit(2, at))[-1].fill == seen.one("point", at).fill


def test_the_default_network_is_whole_and_a_wider_one_says_what_is_left_out():
    assert len(Seen(train(dataset="moons", hidden=20), "network").all("node")) == 22
    seen = Seen(run("wide"), "network")
    hidden = {node.key.number for node in seen.all("node") if node.key.layer == 1}
    assert hidden == set(largest(run("wide"), len(hidden)))
    assert f"The largest {len(seen.all('node'))} of 102 nodes" in " ".join(seen.texts)
